#pragma once

#include <QTextBrowser>

namespace stagelight {

/// Rich text that lies directly on a card, and scrolls if it must. See PageText.h for what it shows.
class ProseArea : public QTextBrowser {
    Q_OBJECT

public:
    explicit ProseArea(const QString &name, QWidget *parent = nullptr);

    /// The height that would show all of the text in that font and width.
    int heightNeeded(const QFont &font, int width) const;
};

} // namespace stagelight
