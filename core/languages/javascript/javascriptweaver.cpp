#include "core/languages/javascript/javascriptweaver.h"

#include "core/base/json.h"
#include "core/mutation/rewriter.h"

#include <set>

namespace mutalens {
namespace {

QByteArray digits(int number)
{
    return QByteArray::number(number);
}

/// The arguments by which the shim tells whether a loop with this condition makes progress. Empty if it cannot.
QByteArray gaugeOf(const QByteArray& condition)
{
    static const QString value(R"((?:[A-Za-z_$][\w$]*(?:\.#?[\w$]+|\[\d+\])*|\d+))");
    static const QString sum = value + R"((?:\s*[+-]\s*)" + value + ")*";
    static const QRegularExpression bound("^(" + sum + R"()\s*([<>])=?\s*()" + sum + ")$");
    static const QRegularExpression plain("^!?" + sum + R"((?:\s*(?:[<>]=?|[=!]==?|&&)\s*!?)" + sum + ")*$");
    static const QRegularExpression joint(R"(\s*(?:[<>]=?|[=!]==?|&&)\s*)");
    QString text = QString::fromLatin1(condition);
    if (const QRegularExpressionMatch found = bound.match(text); found.hasMatch()) {
        const bool rises = found.captured(2) == "<";
        return ("true,Number(" + found.captured(rises ? 3 : 1) + ")-Number(" + found.captured(rises ? 1 : 3) + ")")
            .toLatin1();
    }
    return text.contains(plain) ? "false," + text.replace(joint, ",").toLatin1() : QByteArray();
}

/// Wraps of one span nest in the order that they are added. Whatever closes one starts a new line, since the grammar
/// lets a block take in the comment after it.
class JavaScriptWeaver
{
public:
    JavaScriptWeaver(const ProgramFile& file, const QString& harness)
        : m_file(file), m_outline(file.outline), m_parsed(file.outline.parsed), m_text(file.source.text),
          m_rewriter(m_text), m_name("_ml" + digits(file.index)), m_runtime(m_name + "()."),
          m_concise(m_parsed.spans("concise")), m_opaque(m_parsed.spans("opaque"))
    {
        const QByteArray shim = toText(harness + kNodeShimFolder + "/runtime.cjs");
        m_finder = "(globalThis.process.mutalens||(globalThis.process.getBuiltinModule?globalThis.process."
                   "getBuiltinModule('module'):globalThis.process.mainModule.constructor).createRequire("
                   + shim + ")(" + shim + "))()";
    }

    QByteArray withSwitches()
    {
        addHeader({}, m_name + "();");
        const QByteArray step = m_runtime + "step()";
        const std::set<Span> withOtherExits = loopsWithOtherExits();
        std::map<Span, QByteArray> watches;
        std::map<Span, QByteArray> starts;
        for (const Match& match : m_parsed.matches("gauge")) {
            const QByteArray gauge = gaugeOf(slice(m_text, match.span("gauge")));
            const int statement = m_outline.statementAround(match.span("gauge.loop"));
            if (gauge.isEmpty() || statement < 0)
                continue;
            const Span body = match.span("gauge.body");
            const QByteArray loop = digits(m_file.statementProbe(statement));
            const QByteArray hasNoExit = withOtherExits.contains(body) ? "&&" + isRemoved(body) : "";
            watches[body] = hasNoExit + "&&" + m_runtime + "turn(" + loop + "," + gauge + ")";
            starts[m_outline.probes[statement].span] = m_runtime + "begin(" + loop + ");";
        }
        for (const Span body : m_parsed.spans("loop"))
            m_rewriter.wrap(body, "{" + step + watches[body] + ";", "\n}");
        braceLoneStatements();
        for (const Span body : m_parsed.spans("frame")) {
            if (isConcise(body))
                m_rewriter.wrap(body, "(" + step + ",", "\n)");
            else
                putBefore(m_outline.codeOf(body), step);
        }
        const std::vector<Site>& sites = m_file.mutations.sites;
        const auto addAll = [&](bool ofExpressions) {
            for (const Site& site : sites) {
                if ((site.kind == Site::Kind::Expression) == ofExpressions)
                    addSwitch(site);
            }
        };
        addAll(false);
        // A switch starts with a bracket, which would continue a line that has no semicolon.
        for (const ProbePoint& point : m_outline.probes) {
            if (!point.isExpression)
                m_rewriter.wrap(point.span, ";" + starts[point.span], "");
        }
        addAll(true);
        return m_rewriter.result() + "\n;" + variablesReader();
    }

    QByteArray withProbes(const Program& program)
    {
        addHeader(".arm(" + digits(program.probeCount) + ")", m_runtime + "load(" + digits(m_file.index) + ");");
        findFrames();
        for (const Match& match : m_parsed.matches("stream")) {
            if (const QByteArray frame = frameAt(match.span("stream")); frame != "null")
                m_rewriter.wrap(match.span("stream.body"), "{try{",
                                "\n}finally{" + m_runtime + "leave(" + frame + ")}}");
        }
        braceLoneStatements();
        addFrames();
        for (const bool ofExpressions : {false, true}) {
            for (int index = 0; index < std::ssize(m_file.mutations.sites); ++index) {
                const Site& site = m_file.mutations.sites[index];
                if (!ofExpressions && site.kind != Site::Kind::Expression)
                    putBefore(site.span, hit(m_file.siteProbe(index)));
            }
            for (int index = 0; index < std::ssize(m_outline.probes); ++index) {
                if (m_outline.probes[index].isExpression == ofExpressions)
                    addStatementProbe(index);
            }
        }
        vetConditions();
        addSuspensions(true);
        for (int index = 0; index < std::ssize(m_file.mutations.sites); ++index) {
            if (m_file.mutations.sites[index].kind == Site::Kind::Expression)
                addSiteProbe(index);
        }
        addSuspensions(false);
        return m_rewriter.result() + "\n;" + m_runtime + "loaded();\n";
    }

private:
    bool isConcise(Span body) const { return std::ranges::binary_search(m_concise, body, outerFirst); }
    QByteArray token(int index) const { return slice(m_text, m_parsed.tokens[index]); }
    QByteArray hit(int probe) const { return m_runtime + "hit(" + digits(probe) + ")"; }

    void putBefore(Span statements, const QByteArray& code)
    {
        if (statements.size() > 0)
            m_rewriter.wrap(statements, ";" + code + ";", "");
    }

    /// A function is hoisted, so it also works where a cycle of imports calls into the file before it has run.
    void addHeader(const QByteArray& onceFound, const QByteArray& code)
    {
        const Span program = m_outline.codeOf({0, static_cast<int>(m_text.size())});
        const QByteArray found = m_name + "_";
        m_rewriter.insert(program.begin, "\n;function " + m_name + "(){return " + found + "||(" + found + "=" + m_finder
                                             + onceFound + ")}var " + found + ";" + code + "\n");
    }

    /// The bodies of the loops that can end while their condition holds.
    std::set<Span> loopsWithOtherExits() const
    {
        const SpanTree loops(m_parsed.spans("loop"));
        const SpanTree switches(m_parsed.spans("breakable"));
        const SpanTree exits(m_parsed.spans("exit"));
        std::set<Span> bodies;
        for (int loop = 0; loop < loops.size(); ++loop) {
            if (exits.hasSpanInside(loops.span(loop)))
                bodies.insert(loops.span(loop));
        }
        for (const Span jump : m_parsed.spans("break")) {
            const int loop = loops.innermost(jump);
            const int choice = switches.innermost(jump);
            if (loop >= 0 && (choice < 0 || switches.span(choice).contains(loops.span(loop))))
                bodies.insert(loops.span(loop));
        }
        return bodies;
    }

    QByteArray isOn(int mutant) const { return m_runtime + "on===" + digits(m_file.switchNumber(mutant)); }

    /// Code that tells whether the mutant that is on has emptied the block.
    QByteArray isRemoved(Span block) const
    {
        const std::vector<Mutant>& mutants = m_file.source.mutants;
        const Span code = m_outline.codeOf(block);
        auto mutant =
            std::ranges::lower_bound(mutants, code.begin, {}, [](const Mutant& each) { return each.span.begin; });
        for (; mutant != mutants.end() && mutant->span.begin == code.begin; ++mutant) {
            if (mutant->span == code && mutant->replacement == ";")
                return isOn(static_cast<int>(mutant - mutants.begin()));
        }
        return "false";
    }

    void braceLoneStatements()
    {
        for (const Span statement : m_parsed.spans("alone"))
            m_rewriter.wrap(statement, "{", "\n}");
    }

    QByteArray variablesReader() const
    {
        QByteArrayList names;
        for (const Span name : m_parsed.spans("variable")) {
            if (!m_opaque.covers(name) && m_outline.statements.parent(m_outline.statements.innermost(name)) < 0)
                names << slice(m_text, name);
        }
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        return m_runtime + "variables.set(" + digits(m_file.index) + ",()=>({" + names.join(',') + "}));\n";
    }

    void addSwitch(const Site& site)
    {
        const QByteArray original = slice(m_text, site.span);
        QByteArray arms;
        for (const int index : site.mutants) {
            const Mutant& mutant = m_file.source.mutants[index];
            const Span edit{mutant.span.begin - site.span.begin, mutant.span.end - site.span.begin};
            if (site.kind == Site::Kind::Body)
                putBefore(site.span, "if(" + isOn(index) + ")return");
            else if (site.kind == Site::Kind::Statement)
                arms += "if(" + isOn(index) + "){" + spliced(original, edit, mutant.replacement) + "\n}else ";
            else
                arms += isOn(index) + "?(" + spliced(original, edit, mutant.replacement) + "\n):";
        }
        if (site.kind == Site::Kind::Statement)
            m_rewriter.wrap(site.span, ";" + arms + "{", "\n}");
        else if (site.kind == Site::Kind::Expression)
            m_rewriter.wrap(site.span, "(" + arms + "(", "\n))");
    }

    /// A frame covers a function's code. In a constructor that is what follows `super()`, which compilers want at the
    /// top.
    void findFrames()
    {
        std::map<Span, int> superEnds;
        for (const Match& match : m_parsed.matches("super"))
            superEnds[match.span("super")] = match.span("super.call").end;
        for (const Match& match : m_parsed.matches("frame")) {
            const Span body = match.span("frame");
            const auto afterSuper = superEnds.find(body);
            m_framedCode[body] =
                isConcise(body)
                    ? match.find("frame")->withParentheses
                    : m_outline.codeOf({afterSuper == superEnds.end() ? body.begin : afterSuper->second, body.end});
        }
        m_bodies = SpanTree(m_parsed.spans("frame"));
    }

    QByteArray frameFrom(int body, Span span) const
    {
        while (body >= 0 && !m_framedCode.at(m_bodies.span(body)).contains(span))
            body = m_bodies.parent(body);
        return body < 0 ? "null" : "_mlFrame" + digits(body);
    }

    QByteArray frameAt(Span span) const { return frameFrom(m_bodies.innermost(span), span); }

    /// A generator's body runs later, but belongs to its caller. A default value notes that at the call.
    std::set<Span> noteCallersOfGenerators()
    {
        std::set<Span> bodies;
        for (const Match& match : m_parsed.matches("generator")) {
            const Span parameters = match.span("generator");
            const Span body = match.span("generator.body");
            const int close = m_parsed.tokenFrom(parameters.end) - 1;
            if (slice(m_text, parameters).contains("...") || m_outline.prologues.hasSpanInside(body))
                continue;
            const bool needsComma = token(close - 1) != "(" && token(close - 1) != ",";
            m_rewriter.insert(m_parsed.tokens[close].begin,
                              (needsComma ? "," : "") + ("...{mutalens:_mlCaller=" + m_runtime + "call}"));
            bodies.insert(body);
        }
        return bodies;
    }

    void addFrames()
    {
        std::map<Span, QByteArray> entries;
        for (const Function& function : m_outline.functions) {
            const Method::Kind kind = function.isNested || function.method < 0
                                          ? Method::Kind::Private
                                          : m_file.source.methods[function.method].kind;
            if (kind == Method::Kind::Public || kind == Method::Kind::Constructor)
                entries[function.body] =
                    "method(" + digits(kind == Method::Kind::Public ? m_file.methodNumber(function.method) : -1);
        }
        const std::set<Span> generators = noteCallersOfGenerators();
        for (int index = 0; index < m_bodies.size(); ++index) {
            const Span body = m_bodies.span(index);
            const Span code = m_framedCode.at(body);
            if (code.size() == 0)
                continue;
            const QByteArray frame = "_mlFrame" + digits(index);
            const QByteArray entry =
                entries.contains(body) ? entries[body] : "helper(" + frameFrom(m_bodies.parent(index), body);
            const QByteArray before =
                "const " + frame + "=" + m_runtime + entry + (generators.contains(body) ? ",_mlCaller" : "") + ");try{";
            const QByteArray after = "\n}finally{" + m_runtime + "leave(" + frame + ")}";
            if (isConcise(body))
                m_rewriter.wrap(code, "{" + before + "return(", "\n)" + after + "}");
            else
                m_rewriter.wrap(code, ";" + before, after);
        }
    }

    /// What passes a value on to the keyword has to be outside any probe of that value, and the rest inside.
    void addSuspensions(bool ofOperands)
    {
        const auto leaveAt = [&](Span operand, const QByteArray& frame) {
            m_rewriter.wrap(operand, " " + m_runtime + "leave(" + frame + ",(", "\n))");
        };
        for (const Match& match : m_parsed.matches("stream")) {
            if (const QByteArray frame = frameAt(match.span("stream")); frame != "null" && ofOperands)
                leaveAt(match.span("stream"), frame);
        }
        for (const Span span : m_parsed.spans("suspension")) {
            const QByteArray frame = frameAt(span);
            if (frame == "null")
                continue;
            int operand = m_parsed.tokenFrom(span.begin) + 1;
            const bool isBare = operand == m_parsed.tokenFrom(span.end);
            operand += !isBare && token(operand) == "*" ? 1 : 0;
            if (!ofOperands)
                m_rewriter.wrap(span, m_runtime + "resume(" + frame + ",",
                                isBare ? " " + m_runtime + "leave(" + frame + "))" : "\n)");
            else if (!isBare)
                leaveAt({m_parsed.tokens[operand].begin, span.end}, frame);
        }
    }

    void addStatementProbe(int index)
    {
        const ProbePoint& point = m_outline.probes[index];
        const int probe = m_file.statementProbe(index);
        const QByteArray frame = frameAt(point.span);
        const QByteArray code = frame == "null" ? hit(probe) : m_runtime + "at(" + digits(probe) + "," + frame + ")";
        if (point.isExpression)
            m_rewriter.wrap(point.span, "(" + code + ",", "\n)");
        else
            putBefore(point.span, code);
    }

    void addSiteProbe(int index)
    {
        const Site& site = m_file.mutations.sites[index];
        const QByteArray probe = digits(m_file.siteProbe(index));
        m_rewriter.wrap(site.span, "(" + hit(m_file.siteProbe(index)) + ",", "\n)");
        if (site.watch == Site::Watch::Operands) {
            const Span operatorToken = m_file.source.mutants[site.mutants.front()].span;
            QByteArray operators = slice(m_text, operatorToken);
            for (const int mutant : site.mutants)
                operators += ' ' + m_file.mutations.plans[mutant].variant;
            m_rewriter.wrap(site.span, m_runtime + "operands(" + probe + ",'" + operators + "',(", "\n))");
            m_rewriter.replace(operatorToken, "),(");
        } else if (site.watch != Site::Watch::Reach) {
            const QByteArray opening =
                site.watch == Site::Watch::PureTruth ? m_runtime + "open(" + probe + ")" : "false";
            m_rewriter.wrap(site.span, m_runtime + "truth(" + probe + "," + opening + ",(", "\n))");
        }
    }

    /// A condition is only free of side effects if it meets no getter, no proxy and no object to convert.
    void vetConditions()
    {
        std::vector<Span> spans;
        for (const Site& site : m_file.mutations.sites) {
            if (site.watch == Site::Watch::PureTruth)
                spans.push_back(site.span);
        }
        const SpanTree conditions(spans);
        for (const Match& match : m_parsed.matches("owner")) {
            if (const Span owner = match.find("owner")->withParentheses; conditions.covers(match.span("owner.name")))
                m_rewriter.wrap(owner, " " + m_runtime + "owner(",
                                "\n,'" + slice(m_text, match.span("owner.name")) + "')");
        }
        for (const Match& match : m_parsed.matches("converted")) {
            const Capture* other = match.find("converted.other");
            const Span first = match.find("converted")->withParentheses;
            if (!conditions.covers({first.begin - (other ? 0 : 1), other ? other->withParentheses.end : first.end}))
                continue;
            for (const Capture& operand : match.captures)
                m_rewriter.wrap(operand.withParentheses, " " + m_runtime + "converted(", "\n)");
        }
    }

    const ProgramFile& m_file;
    const Outline& m_outline;
    const ParsedFile& m_parsed;
    QByteArray m_text;
    Rewriter m_rewriter;
    QByteArray m_name;
    /// Goes before the name of a member of the shim's Runtime.
    QByteArray m_runtime;
    QByteArray m_finder;
    std::vector<Span> m_concise;
    SpanTree m_opaque;
    SpanTree m_bodies;
    /// By body.
    std::map<Span, Span> m_framedCode;
};

} // namespace

QByteArray weaveJavaScript(const Program& program, const ProgramFile& file, Weave form, const QString& harness)
{
    if (form == Weave::Plain)
        return file.source.text;
    JavaScriptWeaver weaver(file, harness);
    return form == Weave::Probes ? weaver.withProbes(program) : weaver.withSwitches();
}

} // namespace mutalens
