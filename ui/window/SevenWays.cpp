#include "ui/window/SevenWays.h"

#include "ui/compare/Comparison.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/window/Samples.h"

#include <QDir>
#include <QPainter>

namespace stagelight {

SevenWays::SevenWays(QWidget *parent) : QPushButton(parent) {
    setRole(this, "tile");
    setAccessibleName(title());
    setAccessibleDescription(tr("Side by side: do they agree, and which moves most data?"));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const QString &path : paths()) {
        names << ComparedProgram::fromFile(path).title;
    }
    if (names.isEmpty()) {
        hide();
    }
}

QString SevenWays::title() {
    return tr("Seven ways to count words");
}

QStringList SevenWays::paths() {
    QStringList found;
    const QFileInfoList files =
        QDir(samplesFolder() + "/seven").entryInfoList({"*.scala"}, QDir::Files | QDir::Readable);
    std::ranges::transform(files, std::back_inserter(found), &QFileInfo::absoluteFilePath);
    return found;
}

void SevenWays::paintEvent(QPaintEvent *event) {
    QPushButton::paintEvent(event);
    const Theme &theme = currentTheme();
    QPainter painter(this);
    const QRectF inside = QRectF(rect()).adjusted(20, 11, -20, -11);
    const QRectF upper(inside.topLeft(),
                       QSizeF(textWidth(accessibleDescription(), uiFont(13)), inside.height() / 2));
    paintText(painter, upper, title(), uiFont(16, QFont::Bold), theme.text);
    paintText(painter, upper.translated(0, upper.height()), accessibleDescription(), uiFont(13), theme.muted);
    const QFont linkFont = uiFont(13, QFont::DemiBold);
    const QString link = tr("Compare them");
    paintText(painter, inside, link, linkFont, theme.accent, Qt::AlignRight);
    qreal x = upper.right() + 28;
    for (qsizetype index = 0; index < names.size(); ++index) {
        const qreal width = chipWidth(names[index]);
        if (x + width > inside.right() - textWidth(link, linkFont) - 12) {
            break;
        }
        paintChip(painter, {x, inside.center().y() - chipHeight / 2, width, chipHeight}, names[index],
                  theme.keys[index % theme.keys.size()]);
        x += width + chipGap;
    }
}

} // namespace stagelight
