#include "engine/trace/Trace.h"
#include "tests/ui/Scratch.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Card.h"
#include "ui/theme/Chip.h"
#include "ui/theme/KeyColours.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Tabs.h"

#include <QApplication>
#include <QPainter>
#include <QSignalSpy>
#include <QTextDocument>

#include <cmath>
#include <set>

namespace stagelight {
namespace {

/// As the Web Content Accessibility Guidelines define it.
double contrastBetween(const QColor &one, const QColor &other) {
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const auto light = [&](const QColor &colour) {
        return 0.05 + 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    };
    return std::max(light(one) / light(other), light(other) / light(one));
}

KeyColours coloursOfRecords(std::vector<trace::Record> records) {
    trace::Trace trace;
    trace.previews.push_back({.records = std::move(records)});
    return KeyColours(trace);
}

TEST(Theme, TextIsLegibleOnWhatItIsWrittenOn) {
    for (const Theme &theme : {lightTheme(), darkTheme()}) {
        for (const QColor &ink : {theme.text, theme.muted, theme.accent, theme.wide, theme.error,
                                  theme.codeKeyword, theme.codeString, theme.codeNumber, theme.codeCall}) {
            for (const QColor &paper : {theme.card, theme.well, theme.accentSoft}) {
                EXPECT_GE(contrastBetween(ink, paper), 4.3) << ink.name().toStdString();
            }
        }
        for (const KeyColour &key : theme.keys) {
            EXPECT_GE(contrastBetween(key.ink, key.fill), 4.5) << key.ink.name().toStdString();
        }
        EXPECT_GE(contrastBetween(theme.onAccent, theme.accent), 4.5);
    }
}

TEST(Appearance, AppliesAndRemembersTheChoice) {
    Appearance &appearance = Appearance::instance();
    const QSignalSpy changes(&appearance, &Appearance::changed);
    appearance.choose(Appearance::Choice::Dark);
    EXPECT_EQ(changes.size(), 1);
    EXPECT_EQ(QApplication::palette().color(QPalette::Base), darkTheme().card);
    EXPECT_FALSE(qApp->styleSheet().contains("var("));
    appearance.restore();
    EXPECT_TRUE(currentTheme().isDark);

    // The offscreen platform is light; the dark palette just set must not be taken for the system's.
    appearance.choose(Appearance::Choice::System);
    EXPECT_FALSE(currentTheme().isDark);
}

TEST(KeyColours, FirstSubjectsAllDiffer) {
    std::vector<trace::Record> records;
    for (const char *word : {"a", "b", "a", "c", "d", "e", "b", "f", "g", "h"}) {
        records.push_back({.label = word, .subject = word});
    }
    const KeyColours colours = coloursOfRecords(records);
    std::set<QRgb> inks;
    for (const trace::Record &record : records) {
        inks.insert(colours.of(record.subject, lightTheme()).ink.rgb());
    }
    EXPECT_EQ(inks.size(), 8U);
}

TEST(KeyColours, ALineIsPlainUnlessItBecomesAKey) {
    const KeyColours colours = coloursOfRecords({{.label = "a line", .subject = "a line"},
                                                 {.label = "a key", .subject = "a key"},
                                                 {.label = "(a key, 1)", .subject = "a key"}});
    EXPECT_EQ(colours.of("a line", lightTheme()).fill, lightTheme().plainKey.fill);
    EXPECT_EQ(colours.of("a key", lightTheme()).fill, lightTheme().keys[0].fill);
}

TEST(Chip, ALongLabelStaysInsideItsBox) {
    const QString label(200, u'W');
    const QRect box(20, 10, static_cast<int>(chipWidth(label, 80)), chipHeight);
    QImage image(300, 50, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    const QImage blank = image;
    QPainter painter(&image);
    paintChip(painter, box, label, lightTheme().keys[0], ChipState::Followed);
    EXPECT_NE(image, blank);
    painter.setCompositionMode(QPainter::CompositionMode_Clear);
    painter.fillRect(box, Qt::transparent);
    EXPECT_EQ(image, blank);
}

TEST(PlainText, MarkupInATooltipIsShownAsTyped) {
    const QString typed = "<b>two  spaces</b> &amp;";
    QTextDocument shown;
    shown.setHtml(plainToolTip(typed));
    EXPECT_EQ(shown.toPlainText(), typed);
}

TEST(Card, ALongNoteDoesNotWidenIt) {
    Card card("Title");
    const int before = card.minimumSizeHint().width();
    card.setNote(QString(300, u'x'));
    EXPECT_EQ(card.minimumSizeHint().width(), before);
}

TEST(Tabs, FollowTheMouseAndTheKeys) {
    Tabs tabs(Tabs::Look::Segmented, {"One", "Two", "Three"});
    tabs.show();
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(2).center());
    EXPECT_EQ(tabs.currentIndex(), 2);
    QTest::keyClick(&tabs, Qt::Key_Left);
    EXPECT_EQ(tabs.currentIndex(), 1);
}

} // namespace
} // namespace stagelight
