#pragma once

#include "core/triage/codeindex.h"
#include "ui/common/background.h"

namespace mutalens {

class ProjectSession;

/// The tests, callers and uses that belong to the selected mutant, and which of them is open beside it.
class RelatedCode final : public QObject
{
    Q_OBJECT

public:
    struct Test {
        QString name;
        /// "unit", "indirect" or "killed it", translated.
        QString role;
    };

    explicit RelatedCode(const ProjectSession& session) : m_session(session) {}

    void setMutant(std::optional<MutantRef> ref);
    const std::vector<Test>& tests() const { return m_tests; }
    /// Empty until they have been found.
    const References& references() const { return m_references; }

    /// Places are numbered through the tests, the callers and the uses. -1 for none.
    int openPlace() const { return m_open; }
    void open(int place);
    void step(int direction);

signals:
    void changed();
    void opened(const mutalens::Excerpt& excerpt, const QString& remark);
    void closed();
    void failed(const QString& message);

private:
    int placeCount() const;

    const ProjectSession& m_session;
    QString m_id;
    std::vector<Test> m_tests;
    References m_references;
    int m_open = -1;
    Background m_referenceFinder;
    Background m_testFinder;
};

} // namespace mutalens
