#include "ui/document/ProblemNote.h"

#include "engine/syntax/Gist.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"

#include <QLabel>
#include <QVBoxLayout>

namespace stagelight {

ProblemNote::ProblemNote(QWidget *parent)
    : QFrame(parent), headline(plainLabel({})), details(plainLabel({})) {
    setAccessibleName(tr("Problem"));
    setCursor(Qt::ArrowCursor);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(10, 7, 10, 8);
    column->setSpacing(3);
    for (QLabel *label : {headline, details}) {
        label->setFont(uiFont(12));
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        column->addWidget(label);
    }
}

void ProblemNote::setProblem(const Problem &problem) {
    constexpr qsizetype longestHeadline = 600;
    const bool isMistake = problem.diagnostic.kind == Diagnostic::Kind::Mistake;
    setRole(this, isMistake ? "" : "lack");
    setRole(headline, isMistake ? "headline" : "lack");
    const QString message = QString::fromStdString(gistOf(problem.diagnostic));
    headline->setText(message.size() > longestHeadline ? message.left(longestHeadline) + u'…' : message);

    QStringList lines;
    if (problem.record) {
        const QString record = QString::fromStdString(*problem.record);
        lines << (problem.partition < 0 ? tr("On the record %1.").arg(record)
                                        : tr("On the record %1, in partition %2.")
                                              .arg(record, QString::number(problem.partition)));
    }
    if (!problem.diagnostic.hint.empty()) {
        lines << QString::fromStdString(problem.diagnostic.hint);
    }
    details->setText(lines.join('\n'));
    details->setHidden(lines.isEmpty());
    lines.prepend(headline->text());
    setAccessibleDescription(lines.join('\n'));
}

} // namespace stagelight
