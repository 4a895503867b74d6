#include "ui/theme/OfferBar.h"

#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace stagelight {

OfferBar::OfferBar(QWidget *parent)
    : QFrame(parent), words(plainLabel({})), yes(new QPushButton), no(new QPushButton) {
    setRole(this, "offer");
    setAccessibleName(tr("Offer"));
    words->setWordWrap(true);
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setRole(yes, "primary");
    setRole(no, "quiet");
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(pageMargin, 8, pageMargin - 8, 8);
    row->setSpacing(8);
    row->addWidget(words, 1);
    for (QPushButton *button : {yes, no}) {
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    connect(yes, &QPushButton::clicked, this, &OfferBar::accept);
    connect(no, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

void OfferBar::offer(const QString &message, const QString &action, std::function<void()> act) {
    words->setText(message);
    setAccessibleDescription(message);
    yes->setText(action);
    yes->setHidden(action.isEmpty());
    no->setText(action.isEmpty() ? tr("Hide") : tr("Not now"));
    onAccept = std::move(act);
    show();
}

void OfferBar::tell(const QString &message) {
    offer(message, {}, [this] { hide(); });
}

void OfferBar::accept() {
    // Acting may make another offer, which replaces the member.
    const std::function<void()> act = onAccept;
    act();
}

bool OfferBar::event(QEvent *event) {
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        emit visibilityChanged();
    }
    return QFrame::event(event);
}

} // namespace stagelight
