#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace stagelight {

/// The two colours of a record: its chip, and its text, outline and ribbon.
struct KeyColour {
    QColor fill;
    QColor ink;
};

/// Every colour of the application, by role. Painting code takes one of these, so that an export can be
/// light while the window is dark.
struct Theme {
    bool isDark = false;

    QColor window; ///< Behind the cards.
    QColor card;
    QColor well;   ///< A sunken area on a card: a partition, a stage, a search field.
    QColor border; ///< Of cards, blocks and controls.
    QColor track;  ///< What has not happened yet: an empty bar, a waiting partition.

    QColor text;
    QColor muted; ///< Notes, headings of groups, ordinary arrows.
    QColor faint; ///< Line numbers and disabled things.

    QColor accent;
    QColor accentHalf; ///< Work in progress.
    QColor accentSoft; ///< Behind what is selected or lit.
    QColor onAccent;

    QColor source;
    QColor narrow;
    QColor wide;
    QColor action;

    QColor error;
    QColor errorSoft;
    QColor warning;
    QColor warningSoft;
    QColor success;

    QColor codeKeyword;
    QColor codeString;
    QColor codeNumber;
    QColor codeCall;

    KeyColour plainKey; ///< For records that are about nothing in particular, such as whole lines.
    std::array<KeyColour, 8> keys;
};

const Theme &lightTheme();
const Theme &darkTheme();

/// Sizes are in pixels and unhinted, so text measures the same on screen, zoomed and in a PDF.
QFont uiFont(int pixels = 13, QFont::Weight weight = QFont::Normal);
/// Fixed width and without ligatures: `->` and `!=` look as they are typed.
QFont codeFont(int pixels = 13, QFont::Weight weight = QFont::Normal);

QColor withAlpha(QColor colour, qreal alpha);
/// `from` at share 0, `to` at share 1.
QColor blend(const QColor &from, const QColor &to, qreal share);

/// Between cards, and around them.
constexpr int cardGap = 12;
constexpr int pageMargin = 16;

} // namespace stagelight
