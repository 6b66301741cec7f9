#include "core/languages/python/pythonweaver.h"

#include "core/mutation/rewriter.h"

namespace mutalens {
namespace {

/// Takes one item off an iterator, which is the cheapest thing that Python can count with.
constexpr auto kStep = "True in _mlSteps";

QByteArray call(const char* function, std::initializer_list<int> arguments)
{
    QByteArrayList texts;
    for (const int argument : arguments)
        texts << QByteArray::number(argument);
    return function + ("(" + texts.join(',') + ")");
}

/// Skips the call once the probe has nothing more to learn in the current test.
QByteArray whileArmed(int probe, const QByteArray& code)
{
    return "_mlArmed[" + QByteArray::number(probe) + "] and " + code;
}

QByteArray whileWatched(int method, const QByteArray& code)
{
    return QByteArray::number(method) + " in _mlBusy or " + code;
}

QByteArray reachProbe(int probe)
{
    return whileArmed(probe, call("_mlHit", {probe}));
}

class PythonWeaver
{
public:
    PythonWeaver(const ProgramFile& file, const QString& harness)
        : m_file(file), m_outline(file.outline), m_text(file.source.text), m_rewriter(m_text)
    {
        giveEachStatementALine();
        // Every file loads the runtime itself, so it also works in a child process that has lost its environment.
        const QByteArray path = "bytes.fromhex('" + (harness + "/child.py").toUtf8().toHex() + "').decode()";
        addLine(0, "hasattr(__import__('builtins'), '_mlLoad') or __import__('runpy').run_path(" + path + ")");
        addLine(0, call("_mlLoad", {file.index}));
    }

    QByteArray withSwitches()
    {
        for (const Function& function : m_outline.functions)
            addLine(function.body.begin, kStep);
        for (const Span body : m_outline.parsed.spans("loop"))
            addLine(body.begin, kStep);
        for (const Span body : m_outline.parsed.spans("while"))
            addLine(body.begin, "True in _mlTurns");
        for (const Span clause : m_outline.parsed.spans("comprehension"))
            m_rewriter.wrap(clause, "", QByteArray(" if ") + kStep + ' ');
        for (const Site& site : m_file.mutations.sites)
            addSwitch(site);
        return m_rewriter.result();
    }

    QByteArray withProbes(const Program& program)
    {
        for (const Function& function : m_outline.functions)
            addEntryProbe(function);
        for (int index = 0; index < std::ssize(m_outline.probes); ++index)
            addStatementProbe(index);
        for (int index = 0; index < std::ssize(m_file.mutations.sites); ++index)
            addSiteProbe(index);
        const SpanTree untouchable(m_outline.parsed.spans("atomic"));
        const SpanTree unswitchable(m_outline.parsed.spans("unswitchable"));
        for (const Match& match : m_outline.parsed.matches("call")) {
            const Span span = match.span("call");
            if (program.resumableNames.contains(slice(m_text, match.span("call.name"))) && !untouchable.covers(span)
                && !unswitchable.covers({span.begin, span.begin + 1}))
                m_rewriter.wrap(span, " _mlMade(", ")");
        }
        return m_rewriter.result() + (m_outline.statements.size() > 0 ? "\n\n_mlLoaded()\n" : "");
    }

private:
    QByteArray token(int index) const
    {
        return index >= 0 && index < std::ssize(m_outline.parsed.tokens) ? slice(m_text, m_outline.parsed.tokens[index])
                                                                         : QByteArray();
    }

    /// Opens up `if x: a; b`, so that any statement can get a line before it or become an `if`.
    void giveEachStatementALine()
    {
        const SpanTree& statements = m_outline.statements;
        for (int index = 0; index < statements.size(); ++index) {
            const int begin = statements.span(index).begin;
            const int previous = m_outline.parsed.tokenFrom(begin) - 1;
            const int gapBegin = previous < 0 ? begin : m_outline.parsed.tokens[previous].end;
            const QByteArray gap = slice(m_text, {gapBegin, begin});
            const bool isOnOwnLine =
                gap.contains('#') || QByteArray(gap).replace("\\\r\n", "").replace("\\\n", "").contains('\n');
            if (previous < 0 || isOnOwnLine) {
                m_indents << gap.mid(gap.lastIndexOf('\n') + 1);
                continue;
            }
            m_indents << (token(previous) == ";" ? m_indents.back() : m_indents[statements.parent(index)] + ' ');
            m_rewriter.replace({m_outline.parsed.tokens[previous].begin, begin},
                               token(previous) + '\n' + m_indents.back());
        }
    }

    /// Puts a line before the first statement from `offset` on, or after it if it has to stay first.
    void addLine(int offset, const QByteArray& code)
    {
        const SpanTree& statements = m_outline.statements;
        int index = statements.firstFrom(offset);
        if (index == statements.size())
            return;
        const QByteArray lineBreak = '\n' + m_indents[index];
        if (!m_outline.prologues.covers(statements.span(index))) {
            m_rewriter.insert(statements.span(index).begin, code + lineBreak);
            return;
        }
        while (statements.parent(index) < 0 && index + 1 < statements.size()
               && m_outline.prologues.covers(statements.span(index + 1)))
            ++index;
        m_rewriter.insert(statements.span(index).end, lineBreak + code);
    }

    void addSwitch(const Site& site)
    {
        const QByteArray original = slice(m_text, site.span);
        QByteArray arms;
        for (const int index : site.mutants) {
            const Mutant& mutant = m_file.source.mutants[index];
            const Span edit{mutant.span.begin - site.span.begin, mutant.span.end - site.span.begin};
            const QByteArray isOn = "_ml==" + QByteArray::number(m_file.switchNumber(index));
            if (site.kind == Site::Kind::Body) {
                addLine(site.span.begin, "if " + isOn + ": _mlTaken(); return");
            } else if (site.kind == Site::Kind::Statement) {
                arms += (arms.isEmpty() ? "if " : "elif ") + isOn + ": _mlTaken(); "
                        + spliced(original, edit, mutant.replacement) + '\n'
                        + m_indents[m_outline.statements.firstFrom(site.span.begin)];
            } else {
                arms += "_mlTaken() and (" + spliced(original, edit, mutant.replacement) + ") if " + isOn + " else ";
            }
        }
        if (site.kind == Site::Kind::Statement)
            m_rewriter.wrap(site.span, arms + "else: ", "");
        else if (site.kind == Site::Kind::Expression)
            m_rewriter.wrap(site.span, "(" + arms + "(", "))");
    }

    bool isPublic(int method) const
    {
        return method >= 0 && m_file.source.methods[method].kind == Method::Kind::Public;
    }

    void addEntryProbe(const Function& function)
    {
        if (function.isNested || function.method < 0)
            return;
        const Method::Kind kind = m_file.source.methods[function.method].kind;
        const int number = m_file.methodNumber(function.method);
        if (kind == Method::Kind::Public)
            addLine(function.body.begin,
                    whileWatched(number, call("_mlEnter", {number, function.isDecorated ? 1 : 0})));
        else if (kind == Method::Kind::Constructor)
            addLine(function.body.begin, whileWatched(number, call("_mlConstruct", {number})));
    }

    void addStatementProbe(int index)
    {
        const ProbePoint& point = m_outline.probes[index];
        const int probe = m_file.statementProbe(index);
        const int method = m_file.source.statements[index].method;
        QByteArray code = reachProbe(probe);
        if (isPublic(method))
            code = whileArmed(probe, call("_mlInMethod", {probe, m_file.methodNumber(method)}));
        if (point.isExpression)
            m_rewriter.wrap(point.span, "(" + code + " or (", "))");
        else
            addLine(point.span.begin, code);
    }

    void addSiteProbe(int index)
    {
        const Site& site = m_file.mutations.sites[index];
        const int probe = m_file.siteProbe(index);
        if (site.kind != Site::Kind::Expression) {
            addLine(site.span.begin, reachProbe(probe));
            return;
        }
        const QByteArray number = QByteArray::number(probe);
        const QByteArray watcher = "((_mlWatchers[" + number + "] or ";
        if (site.watch == Site::Watch::Operands) {
            QByteArray variants;
            for (const int mutant : site.mutants)
                variants += ",'" + m_file.mutations.plans[mutant].variant + "'";
            const Span operatorToken = m_file.source.mutants[site.mutants.front()].span;
            const QByteArray name = slice(m_text, operatorToken).simplified();
            m_rewriter.wrap(site.span, watcher + "_mlOperands(" + number + ",'" + name + "'" + variants + "))((",
                            ")))");
            m_rewriter.replace(operatorToken, "),(");
        } else if (site.watch == Site::Watch::Truth) {
            m_rewriter.wrap(site.span, watcher + "_mlTruth(" + number + "))((", ")))");
        } else if (site.watch == Site::Watch::PureTruth) {
            m_rewriter.wrap(
                site.span,
                watcher + "_mlTruth(" + number + "))(" + whileArmed(probe, call("_mlOpen", {probe})) + " or (", ")))");
            vetOperands(site.span, probe);
        } else {
            m_rewriter.wrap(site.span, "(" + reachProbe(probe) + " or (", "))");
        }
    }

    /// A condition is only free of side effects if every name in it holds a built-in value.
    void vetOperands(Span condition, int probe)
    {
        static const QRegularExpression name(R"(^(?!(and|or|not|in|is|None|True|False)$)[^\W\d]\w*$)",
                                             QRegularExpression::UseUnicodePropertiesOption);
        const int first = m_outline.parsed.tokenFrom(condition.begin);
        const int end = m_outline.parsed.tokenFrom(condition.end);
        for (int index = first; index < end; ++index) {
            const bool isInString = token(index - 1).endsWith('"') || token(index - 1).endsWith('\'');
            if (!QString::fromUtf8(token(index)).contains(name) || (index > first && token(index - 1) == ".")
                || (isInString && m_outline.parsed.tokens[index - 1].end == m_outline.parsed.tokens[index].begin))
                continue;
            int last = index;
            QByteArray attributes;
            for (; last + 2 < end && token(last + 1) == "."; last += 2)
                attributes += ",'" + token(last + 2) + "'";
            const bool standsAlone = index == first || QByteArrayList{"and", "or", "not"}.contains(token(index - 1));
            const bool onlyIdentityIsUsed =
                (standsAlone && token(last + 1) == "is")
                || (token(index - 2) == "isinstance" && token(index - 1) == "(" && token(last + 1) == ",");
            const QByteArray vet = "_mlVet(" + QByteArray::number(probe) + (onlyIdentityIsUsed ? ",True," : ",False,")
                                   + token(index) + attributes + ")";
            m_rewriter.wrap(m_outline.parsed.tokens[index], "(" + whileArmed(probe, vet) + " or ", ")");
        }
    }

    const ProgramFile& m_file;
    const Outline& m_outline;
    QByteArray m_text;
    Rewriter m_rewriter;
    QByteArrayList m_indents;
};

} // namespace

QByteArray weavePython(const Program& program, const ProgramFile& file, Weave form, const QString& harness)
{
    if (form == Weave::Plain)
        return file.source.text;
    PythonWeaver weaver(file, harness);
    return form == Weave::Probes ? weaver.withProbes(program) : weaver.withSwitches();
}

} // namespace mutalens
