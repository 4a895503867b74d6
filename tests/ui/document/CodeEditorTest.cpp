#include "ui/document/CodeEditor.h"

#include "tests/ui/document/ShownEditor.h"
#include "ui/document/ProblemNote.h"
#include "ui/theme/Theme.h"

#include <QUndoStack>

#include <random>

namespace stagelight {
namespace {

TEST(CodeEditor, TypingLeavesTheOtherBytesAlone) {
    const std::string before =
        "\xEF\xBB\xBF# \xF0\x9F\x98\x80 \xFF \xC2\xA0 \xE2\x80\xA9\r\nb = 2\nc = 3\r\n";
    ShownEditor shown(before);
    shown.press(Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(&shown.editor, "d = 4");
    shown.press(Qt::Key_Return);
    EXPECT_EQ(shown.document.text(), before + "d = 4\r\n");

    shown.press(Qt::Key_Home, Qt::ControlModifier);
    QTest::keyClicks(&shown.editor, "#");
    EXPECT_EQ(shown.document.text(), before.substr(0, 3) + "#" + before.substr(3) + "d = 4\r\n");
}

TEST(CodeEditor, ReplacingOneEmojiWithAnotherKeepsItWhole) {
    ShownEditor shown("\xF0\x9F\x98\x80");
    shown.editor.selectAll();
    shown.paste("\xF0\x9F\x98\x81");
    EXPECT_EQ(shown.document.text(), "\xF0\x9F\x98\x81");
}

TEST(CodeEditor, PastedLinesGetTheFilesLineEnd) {
    ShownEditor shown("a\r\n");
    shown.paste("x\ny\r\n");
    EXPECT_EQ(shown.document.text(), "x\r\ny\r\na\r\n");
}

TEST(CodeEditor, IndentsAsPythonDoes) {
    ShownEditor shown("");
    for (const char *line : {"if a:", "b"}) {
        QTest::keyClicks(&shown.editor, line);
        shown.press(Qt::Key_Return);
    }
    shown.press(Qt::Key_Backspace);
    QTest::keyClicks(&shown.editor, "c");
    EXPECT_EQ(shown.document.text(), "if a:\n    b\nc");

    shown.editor.selectAll();
    shown.press(Qt::Key_Tab);
    EXPECT_EQ(shown.document.text(), "    if a:\n        b\n    c");
    shown.press(Qt::Key_Backtab, Qt::ShiftModifier);
    shown.press(Qt::Key_Backtab, Qt::ShiftModifier);
    EXPECT_EQ(shown.document.text(), "if a:\nb\nc");
}

TEST(CodeEditor, IndentsAndColoursScala) {
    ShownEditor shown("", SourceLanguage::Scala);
    for (const char *line : {"xs map { x =>", "val y = x // val"}) {
        shown.type(line);
        shown.press(Qt::Key_Return);
    }
    EXPECT_EQ(shown.document.text(), "xs map { x =>\n  val y = x // val\n  ");
    QCoreApplication::processEvents();
    const auto formats = shown.editor.document()->findBlockByNumber(1).layout()->formats();
    ASSERT_EQ(formats.size(), 2);
    EXPECT_EQ(formats[0].format.foreground().color(), lightTheme().codeKeyword);
    EXPECT_EQ(formats[1].format.foreground().color(), lightTheme().muted);
}

TEST(CodeEditor, AQuoteRecoloursTheLinesBelow) {
    ShownEditor shown("\na = 1\n");
    const auto colour = [&] {
        QCoreApplication::processEvents();
        return shown.editor.document()
            ->findBlockByNumber(1)
            .layout()
            ->formats()
            .value(0)
            .format.foreground()
            .color();
    };
    shown.type("'''");
    EXPECT_EQ(colour(), lightTheme().codeString);
    shown.press(Qt::Key_Backspace);
    EXPECT_EQ(colour(), lightTheme().codeNumber);
}

TEST(CodeEditor, RandomTypingAgreesWithASecondEditorAndUndoesToTheSameBytes) {
    const std::string original =
        "\xEF\xBB\xBFif a:\r\n\tb = '\xC3\xA9\xFF\xF0\x9F\x98\x80'\r\r\n\n\xC3z\xA9\rend";
    const std::array keys{Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,  Qt::Key_Down,  Qt::Key_Backspace,
                          Qt::Key_Delete, Qt::Key_Return, Qt::Key_Tab, Qt::Key_Colon, Qt::Key_A};
    for (unsigned seed = 0; seed < 25; ++seed) {
        std::mt19937 random(seed);
        ShownEditor shown(original);
        const CodeEditor second(shown.document);
        for (int stroke = 0; stroke < 60; ++stroke) {
            shown.press(keys[random() % keys.size()], random() % 5 == 0 ? Qt::ShiftModifier : Qt::NoModifier);
            QCoreApplication::sendPostedEvents();
            ASSERT_EQ(shown.editor.toPlainText(), second.toPlainText()) << "seed " << seed;
        }
        const std::string typed = shown.document.text();
        shown.document.undoStack().setIndex(0);
        ASSERT_EQ(shown.document.text(), original) << "seed " << seed;
        shown.document.undoStack().setIndex(shown.document.undoStack().count());
        ASSERT_EQ(shown.document.text(), typed) << "seed " << seed;
    }
}

TEST(CodeEditor, UndoReachesBlockEditsToo) {
    ShownEditor shown("a = 1\n");
    shown.document.apply("Block", {{{4, 5}, "2"}});
    EXPECT_EQ(shown.editor.toPlainText(), "a = 2\n");
    QTest::keySequence(&shown.editor, QKeySequence::Undo);
    EXPECT_EQ(shown.editor.toPlainText(), "a = 1\n");
}

TEST(CodeEditor, AViewerChangesNothing) {
    ShownEditor shown("a = 1\n");
    shown.editor.setReadOnly(true);
    for (const Qt::Key key : {Qt::Key_X, Qt::Key_Return, Qt::Key_Delete, Qt::Key_Tab}) {
        shown.press(key);
    }
    EXPECT_FALSE(shown.document.isModified());
}

TEST(CodeEditor, TheCursorSelectsInBytes) {
    ShownEditor shown("# \xC3\xA9\r\nb\r\n");
    shown.press(Qt::Key_Down);
    EXPECT_EQ(shown.document.selection(), (Span{6, 6}));
    EXPECT_EQ(shown.editor.litSpan(), (Span{6, 6}));
}

TEST(CodeEditor, ScrollsToTheSelection) {
    ShownEditor shown(std::string(200, '\n'));
    shown.editor.clearFocus();
    shown.document.select(Span{149, 149});
    EXPECT_TRUE(shown.editor.viewport()->rect().contains(shown.lineBox(150)));
}

TEST(CodeEditor, ColoursEveryLineOfALongString) {
    const ShownEditor shown("x = '''one\ntwo''' if y else 0");
    const auto formats = shown.editor.document()->lastBlock().layout()->formats();
    ASSERT_EQ(formats.size(), 4);
    EXPECT_EQ(formats[0].length, 6);
    EXPECT_EQ(formats[0].format.foreground().color(), lightTheme().codeString);
    EXPECT_EQ(formats[1].format.foreground().color(), lightTheme().codeKeyword);
}

TEST(CodeEditor, AProblemIsExplainedBetweenItsLineAndTheNext) {
    ShownEditor shown("a = 1\nb = = 2\nc = 3\n");
    const auto *note = shown.editor.findChild<ProblemNote *>();
    ASSERT_TRUE(note->isVisible());
    EXPECT_TRUE(note->text().startsWith("SyntaxError"));
    EXPECT_GE(note->geometry().top(), shown.lineBox(2).bottom());
    EXPECT_LE(note->geometry().bottom(), shown.lineBox(3).top());

    shown.document.apply("Mend", {{{10, 12}, ""}});
    EXPECT_FALSE(note->isVisible());
}

TEST(CodeEditor, AnAnnotationTakesARowOnlyWhereItMust) {
    ShownEditor shown("a\nb\n");
    const int top = shown.lineBox(2).top();
    shown.editor.setAnnotations({{{0, 1}, "16"}});
    EXPECT_EQ(shown.lineBox(2).top(), top);
    shown.editor.setAnnotations({{{0, 1}, QString(80, u'x')}});
    EXPECT_GT(shown.lineBox(2).top(), top);
}

TEST(CodeEditor, AHugeLineIsWrappedAnywhereAndNotColoured) {
    const std::string nested = std::string(100'000, '(') + "1";
    ShownEditor opened(nested);
    ShownEditor pasted("");
    EXPECT_EQ(pasted.editor.wordWrapMode(), QTextOption::WrapAtWordBoundaryOrAnywhere);
    pasted.paste(QString::fromStdString(nested));
    QCoreApplication::processEvents();
    for (const ShownEditor *shown : {&opened, &pasted}) {
        EXPECT_EQ(shown->editor.wordWrapMode(), QTextOption::WrapAnywhere);
        EXPECT_TRUE(shown->editor.document()->firstBlock().layout()->formats().isEmpty());
    }
    const QWidget &note = *opened.editor.findChild<ProblemNote *>();
    EXPECT_TRUE(opened.editor.viewport()->rect().contains(note.geometry()));
}

} // namespace
} // namespace stagelight
