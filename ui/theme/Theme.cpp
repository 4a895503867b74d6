#include "ui/theme/Theme.h"

#include <map>

namespace stagelight {
namespace {

QFont makeFont(QFont::StyleHint hint, int pixels, QFont::Weight weight) {
    QFont font(hint == QFont::Monospace
                   ? QStringList{"JetBrains Mono", "Menlo", "Consolas", "DejaVu Sans Mono"}
                   : QStringList{"Inter", "Segoe UI", "Helvetica Neue", "Noto Sans"});
    font.setStyleHint(hint);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Qt 6.4 has no other way to turn ligatures off. See shapedFor.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

/// A new QFont looks up its face when it is first used, while a copy shares that. Painting asks all the time.
QFont sharedFont(QFont::StyleHint hint, int pixels, QFont::Weight weight) {
    static std::map<std::tuple<QFont::StyleHint, int, QFont::Weight>, QFont> fonts;
    const std::tuple key(hint, pixels, weight);
    const auto found = fonts.find(key);
    return found != fonts.end() ? found->second : fonts[key] = makeFont(hint, pixels, weight);
}

} // namespace

// The key hues are Okabe and Ito's, which stay apart for colour-blind eyes, darkened until they read as text.
const Theme &lightTheme() {
    static const Theme theme{
        .isDark = false,
        .window = 0xF3F5F9,
        .card = 0xFFFFFF,
        .well = 0xF3F5F9,
        .border = 0xDDE2EA,
        .track = 0xD9DEE7,
        .text = 0x1B2330,
        .muted = 0x5F6B80,
        .faint = 0x98A2B3,
        .accent = 0x2456D6,
        .accentHalf = 0xA9BDF0,
        .accentSoft = 0xE8EEFC,
        .onAccent = 0xFFFFFF,
        .source = 0x1B2330,
        .narrow = 0x2456D6,
        .wide = 0xB4530A,
        .action = 0x12805C,
        .error = 0xC0261D,
        .errorSoft = 0xFDECEA,
        .warning = 0x8A5A00,
        .warningSoft = 0xFFF4D6,
        .success = 0x12805C,
        .codeKeyword = 0x7A3EC2,
        .codeString = 0x0B7552,
        .codeNumber = 0xAD4F08,
        .codeCall = 0x2456D6,
        .plainKey = {0xE9EDF3, 0x1B2330},
        .keys = {{{0xD9ECF8, 0x00669F},
                  {0xFDE6CC, 0x9E4E00},
                  {0xD2F1E6, 0x00704F},
                  {0xF8E0ED, 0x9C3A71},
                  {0xE6E2FB, 0x5B4BC4},
                  {0xF6F0BD, 0x726400},
                  {0xFBDDD7, 0xA93520},
                  {0xCDEFF3, 0x0B6875}}},
    };
    return theme;
}

const Theme &darkTheme() {
    static const Theme theme{
        .isDark = true,
        .window = 0x10141B,
        .card = 0x1A202B,
        .well = 0x131821,
        .border = 0x2E3746,
        .track = 0x364052,
        .text = 0xE6EAF2,
        .muted = 0x9BA6B9,
        .faint = 0x667289,
        .accent = 0x7AA2FF,
        .accentHalf = 0x43609F,
        .accentSoft = 0x222F4D,
        .onAccent = 0x0C1526,
        .source = 0xC5CDDB,
        .narrow = 0x7AA2FF,
        .wide = 0xF0A04B,
        .action = 0x43C79A,
        .error = 0xFF8A80,
        .errorSoft = 0x3B2126,
        .warning = 0xF2C45A,
        .warningSoft = 0x372E19,
        .success = 0x43C79A,
        .codeKeyword = 0xC5A3FF,
        .codeString = 0x7FD8B4,
        .codeNumber = 0xF5B571,
        .codeCall = 0x8FB2FF,
        .plainKey = {0x2A3342, 0xE6EAF2},
        .keys = {{{0x16384F, 0x7CC7F5},
                  {0x4A3014, 0xF8B96E},
                  {0x143F33, 0x6BDDB5},
                  {0x4A2339, 0xF3A3CD},
                  {0x322C5E, 0xBDB2FF},
                  {0x403B12, 0xE6DA6A},
                  {0x4F2620, 0xFFA391},
                  {0x123D44, 0x72DAE8}}},
    };
    return theme;
}

QFont uiFont(int pixels, QFont::Weight weight) {
    return sharedFont(QFont::SansSerif, pixels, weight);
}

QFont codeFont(int pixels, QFont::Weight weight) {
    return sharedFont(QFont::Monospace, pixels, weight);
}

QColor withAlpha(QColor colour, qreal alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QColor blend(const QColor &from, const QColor &to, qreal share) {
    const auto mix = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue()),
            mix(from.alpha(), to.alpha())};
}

} // namespace stagelight
