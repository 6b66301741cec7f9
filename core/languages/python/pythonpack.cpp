#include "core/languages/python/pythonpack.h"

#include "core/base/files.h"
#include "core/languages/python/pythonpackaging.h"
#include "core/languages/python/pythonweaver.h"

extern "C" const TSLanguage* tree_sitter_python(); // NOLINT(readability-identifier-naming)

namespace mutalens {

namespace {

Method::Kind classifyPythonMethod(const MethodSyntax& syntax)
{
    static const QRegularExpression abstract(R"(@(\w+\.)*(abstract\w+|overload)\b)");
    static const QRegularExpression privateClass(R"((^|\.)_)");
    const QByteArray onlyStatement = syntax.firstStatements.size() == 1 ? syntax.firstStatements.front() : QByteArray();
    const bool isStub = onlyStatement == "pass" || onlyStatement.startsWith("raise NotImplementedError");
    if (syntax.firstStatements.isEmpty() || onlyStatement == "..."
        || (isStub && QString::fromUtf8(syntax.header).contains(abstract)))
        return Method::Kind::Declaration;

    const QString& name = syntax.method.name;
    if (name == "__init__" || name == "__new__" || name == "__post_init__")
        return Method::Kind::Constructor;
    const bool isSpecial = name.startsWith("__") && name.endsWith("__");
    const bool isHidden = (name.startsWith(u'_') && !isSpecial) || syntax.method.className.contains(privateClass);
    return isHidden ? Method::Kind::Private : Method::Kind::Public;
}

} // namespace

const OperatorTable& PythonPack::operators() const
{
    static const OperatorTable table(readFile(":/languages/python/operators.json"));
    return table;
}

Outline PythonPack::outline(SourceFile& file, const QList<QRegularExpression>& coverageExclusions,
                            SyntaxErrors errors) const
{
    static const Grammar grammar(tree_sitter_python(), readFile(":/languages/python/structure.scm")
                                                           + readFile(":/languages/python/mutations.scm"));
    return outlineFile(file, grammar.parse(file.path, file.text, errors), classifyPythonMethod, coverageExclusions);
}

FolderRules PythonPack::folderRules() const
{
    return {.cacheNames = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".coverage"},
            .cacheMarkers = {"mutmut-stats.json"},
            .dependencyNames = {".tox", ".nox", ".eggs", "site-packages", "__pypackages__"},
            .dependencyMarkers = {"pyvenv.cfg", "conda-meta"}};
}

SourceConventions PythonPack::conventions(const QString& root, const QStringList& paths) const
{
    return readPythonPackaging(root, paths);
}

QString PythonPack::kindByName(const QString& path) const
{
    static const QRegularExpression tests(R"((^|/)(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)");
    static const QRegularExpression build(
        R"(^(setup|versioneer|noxfile|toxfile|fabfile|tasks|dodo|pavement|manage|build|hatch_build|ez_setup|conanfile)\.py$)");
    static const QRegularExpression generated(R"((^|/)(_version|[^/]*_pb2(_grpc)?)\.py$)");
    if (path.contains(tests))
        return "tests";
    if (path.contains(build))
        return "build";
    return path.contains(generated) ? "generated" : QString();
}

QByteArray PythonPack::weave(const Program& program, const ProgramFile& file, Weave form, const QString& harness) const
{
    return weavePython(program, file, form, harness);
}

} // namespace mutalens
