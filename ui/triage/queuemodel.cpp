#include "ui/triage/queuemodel.h"

#include "core/base/files.h"
#include "core/triage/mutantview.h"
#include "core/triage/wording.h"
#include "ui/common/celldelegate.h"
#include "ui/common/theme.h"
#include "ui/shell/projectsession.h"

namespace mutalens {

void QueueModel::show(const QString& path, const std::set<Verdict>& verdicts)
{
    beginResetModel();
    m_path = path;
    m_verdicts = verdicts;
    m_refs = m_session.state().select(
        [this](const SourceFile& file, const Mutant& mutant) { return isWanted(file, mutant); });
    endResetModel();
}

void QueueModel::refresh(const std::vector<MutantRef>& judged, std::optional<MutantRef> kept)
{
    const RunState& state = m_session.state();
    for (const MutantRef ref : judged) {
        const int row = rowFrom(ref);
        const bool isListed = indexOf(ref).isValid();
        const bool belongs = isWanted(state.files[ref.file], state.mutant(ref));
        if (isListed && (belongs || ref == kept)) {
            emit dataChanged(index(row, 0), index(row, 1));
        } else if (isListed) {
            beginRemoveRows({}, row, row);
            m_refs.erase(m_refs.begin() + row);
            endRemoveRows();
        } else if (belongs) {
            beginInsertRows({}, row, row);
            m_refs.insert(m_refs.begin() + row, ref);
            endInsertRows();
        }
    }
}

QModelIndex QueueModel::indexOf(MutantRef ref) const
{
    const int row = rowFrom(ref);
    return row < rowCount() && m_refs[row] == ref ? index(row, 0) : QModelIndex();
}

QVariant QueueModel::data(const QModelIndex& index, int role) const
{
    const MutantRef ref = m_refs[index.row()];
    const SourceFile& file = m_session.state().files[ref.file];
    const Mutant& mutant = file.mutants[ref.mutant];
    const QString place = u':' + QString::number(mutant.line);
    if (index.column() == 1) {
        const QString owner = mutant.symbol.isEmpty() ? file.path.section(u'/', -1) : mutant.symbol.section(u'.', -1);
        return Cell{.text = owner + place, .tone = Tone::Muted, .isRightAligned = true, .toolTip = file.path + place}
            .data(role);
    }
    if (role == VerdictRole)
        return static_cast<int>(mutant.outcome.verdict);
    if (role == Qt::FontRole) {
        QFont font = codeFont();
        font.setPixelSize(font.pixelSize() - 1);
        return font;
    }
    const QString change = changeText(file, mutant);
    if (role == Qt::AccessibleTextRole)
        return QString(verdictLabel(mutant.outcome.verdict) + ": " + change);
    return Cell{.text = change, .tone = mutant.outcome.outOfDate ? Tone::Muted : Tone::Plain, .toolTip = change}.data(
        role);
}

bool QueueModel::isWanted(const SourceFile& file, const Mutant& mutant) const
{
    return m_verdicts.contains(mutant.outcome.verdict) && isWithin(file.path, m_path);
}

} // namespace mutalens
