#include "ui/lessons/EditButton.h"

#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"

namespace stagelight {

EditButton::EditButton(Document &document, QWidget *parent) : QPushButton(parent), document(document) {
    setToolTip(tr("Change the program, in Build (Ctrl+E)"));
    setFocusPolicy(Qt::TabFocus);
    connect(&document, &Document::problemChanged, this, &EditButton::showProblem);
    showProblem();
}

void EditButton::showProblem() {
    const std::optional<Problem> problem = document.problem();
    setText(problem ? tr("Edit line %1").arg(document.source().locate(problem->diagnostic.span.begin).line)
                    : tr("Edit"));
    setRole(this, problem ? "advice" : "quiet");
}

} // namespace stagelight
