#include "ui/triage/queuefilter.h"

#include "core/base/tr.h"
#include "core/triage/wording.h"
#include "ui/common/widgets.h"

namespace mutalens {

QueueFilter::QueueFilter()
    : m_chips{{verdictLabel(Verdict::Survived), {Verdict::Survived}},
              {verdictLabel(Verdict::NoCoverage), {Verdict::NoCoverage}},
              {Tr::tr("Detected"), {Verdict::Killed, Verdict::Timeout}},
              {Tr::tr("Ignored or pending"),
               {Verdict::Ignored, Verdict::Pending, Verdict::CompileError, Verdict::RuntimeError}}}
{
    for (Chip& chip : m_chips) {
        chip.button = makeButton({}, "chip");
        chip.button->setObjectName("chip" + verdictName(*chip.verdicts.begin()));
        chip.button->setCheckable(true);
        chip.button->setChecked(isUndetected(*chip.verdicts.begin()));
        connect(chip.button, &QPushButton::toggled, this, &QueueFilter::changed);
    }
    QVBoxLayout* layout = columnOf({}, {12, 0, 8, 6}, 5);
    layout->addLayout(rowOf({m_chips[0].button, m_chips[1].button, nullptr}, {}, 5));
    layout->addLayout(rowOf({m_chips[2].button, m_chips[3].button, nullptr}, {}, 5));
    setLayout(layout);
}

std::set<Verdict> QueueFilter::verdicts() const
{
    std::set<Verdict> chosen;
    for (const Chip& chip : m_chips) {
        if (chip.button->isChecked())
            chosen.insert(chip.verdicts.begin(), chip.verdicts.end());
    }
    return chosen;
}

void QueueFilter::setCounts(const Counts& counts)
{
    for (const Chip& chip : m_chips) {
        int count = 0;
        for (const Verdict verdict : chip.verdicts)
            count += counts[verdict];
        chip.button->setText(verdictSymbol(*chip.verdicts.begin()) + u' ' + chip.label + u' '
                             + QLocale().toString(count));
    }
}

} // namespace mutalens
