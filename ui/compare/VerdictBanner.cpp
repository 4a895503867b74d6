#include "ui/compare/VerdictBanner.h"

#include "ui/compare/ColumnPainting.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Painting.h"
#include "ui/theme/PlainText.h"

#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

namespace stagelight {

VerdictBanner::VerdictBanner(QWidget *parent)
    : QWidget(parent), headlineLabel(plainLabel({})), findingsLabel(plainLabel({})) {
    setAccessibleName(tr("Verdict"));
    headlineLabel->setFont(uiFont(16, QFont::DemiBold));
    findingsLabel->setFont(uiFont(13));
    auto *lines = new QVBoxLayout(this);
    lines->setContentsMargins(18, 8, 18, 9);
    lines->setSpacing(1);
    for (QLabel *label : {headlineLabel, findingsLabel}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        label->setFocusPolicy(Qt::NoFocus);
        lines->addWidget(label);
    }
    connect(&Appearance::instance(), &Appearance::changed, this, &VerdictBanner::applyColours);
}

void VerdictBanner::say(CompareSheet::Tone tone, const QString &headline, const QString &findings) {
    shownTone = tone;
    headlineLabel->setText(headline);
    findingsLabel->setText(findings);
    setAccessibleDescription(text());
    applyColours();
}

QString VerdictBanner::text() const {
    return headlineLabel->text() + u' ' + findingsLabel->text();
}

void VerdictBanner::applyColours() {
    const QString sheet =
        QString("QLabel { color: %1; }").arg(verdictColour(shownTone, currentTheme()).ink.name());
    if (sheet != styleSheet()) {
        setStyleSheet(sheet);
    }
    update();
}

void VerdictBanner::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), 10, verdictColour(shownTone, currentTheme()).fill);
}

} // namespace stagelight
