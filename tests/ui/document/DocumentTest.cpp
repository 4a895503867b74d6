#include "ui/document/Document.h"

#include "engine/trace/Trace.h"
#include "tests/ui/Scratch.h"
#include "ui/document/DiskFiles.h"

#include <QDirIterator>
#include <QUndoStack>

#include <gmock/gmock.h>

namespace stagelight {
namespace {

TEST(Document, KeepsEveryByteThroughOpenEditAndSave) {
    const ScratchDir scratch;
    const std::string head = "\xEF\xBB\xBF# caf\xE9\r\na = 1\rb = 2\n";
    const auto document = Document::open(scratch.write("p.py", head + "c = 3"));
    const auto three = static_cast<std::uint32_t>(head.size() + 4);
    document->apply("Change", {{{three, three + 1}, "33"}});
    EXPECT_TRUE(document->isModified());

    document->save(document->path());
    EXPECT_FALSE(document->isModified());
    EXPECT_EQ(scratch.read("p.py"), head + "c = 33");
    EXPECT_EQ(scratch.names(), QStringList{"p.py"});
}

TEST(Document, EveryKnownProgramSavesBackByteForByte) {
    const ScratchDir scratch;
    for (const QString &folder : QStringList{"/tests/conformance/cases", "/samples"}) {
        QDirIterator programs(STAGELIGHT_SOURCE_DIR + folder, {"*.py", "*.scala"}, QDir::Files,
                              QDirIterator::Subdirectories);
        EXPECT_TRUE(programs.hasNext());
        while (programs.hasNext()) {
            const QFileInfo file = programs.nextFileInfo();
            const auto document = Document::open(file.filePath());
            // A notebook opens as the program in it, and is never written.
            if (!document->isNotebook()) {
                document->save(scratch.path(file.fileName()));
                EXPECT_EQ(scratch.read(file.fileName()), readProgramFile(file.filePath()))
                    << file.filePath().toStdString();
            }
        }
    }
}

TEST(Document, AFailedSaveChangesNothing) {
    const ScratchDir scratch;
    Document document("a = 1\n");
    document.type({{0, 0}, "b"});
    EXPECT_THAT([&] { document.save(scratch.path("missing/p.py")); },
                testing::ThrowsMessage<DiskError>(testing::HasSubstr("p.py")));
    EXPECT_TRUE(document.isModified());
    EXPECT_TRUE(document.path().isEmpty());
}

TEST(Document, TakesInOutsideChangesUnlessItHasItsOwn) {
    const ScratchDir scratch;
    const auto document = Document::open(scratch.write("p.py", "a = 1"));
    scratch.write("p.py", "a = 2");
    document->refresh();
    EXPECT_EQ(document->text(), "a = 2");
    EXPECT_FALSE(document->isModified());

    document->undoStack().undo();
    scratch.write("p.py", "a = 3");
    EXPECT_EQ(document->refresh(), Document::FileState::Changed);
    EXPECT_EQ(document->text(), "a = 1");

    scratch.write("p.py", "a = 1");
    EXPECT_EQ(document->refresh(), Document::FileState::Same);
    EXPECT_FALSE(document->isModified());
}

TEST(Document, AFileThatIsNoLongerAProgramHasChanged) {
    const ScratchDir scratch;
    const auto document = Document::open(scratch.write("p.py", "a = 1"));
    scratch.write("p.py", std::string(2 << 20, '#'));
    EXPECT_EQ(document->refresh(), Document::FileState::Changed);
    EXPECT_EQ(document->text(), "a = 1");
    EXPECT_TRUE(document->isModified());
}

TEST(Document, SavesThroughALinkAndKeepsThePermissions) {
    const ScratchDir scratch;
    const auto permissions = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    QFile real(scratch.write("real/p.py", "a = 1"));
    ASSERT_TRUE(real.setPermissions(permissions) && real.link(scratch.path("link.py")));
    const auto document = Document::open(scratch.path("link.py"));
    document->type({{0, 1}, "b"});
    document->save(document->path());
    EXPECT_EQ(scratch.read("real/p.py"), "b = 1");
    EXPECT_TRUE(QFileInfo(scratch.path("link.py")).isSymLink());
    EXPECT_TRUE(QFileInfo(real).permission(permissions));
}

TEST(Document, RefusesWhatIsNotAProgram) {
    const ScratchDir scratch;
    EXPECT_THROW(Document::open(scratch.path("missing.py")), DiskError);
    EXPECT_THROW(Document::open(scratch.path()), DiskError);
    EXPECT_THAT([&] { Document::open(scratch.write("picture.py", {"\x89PNG\0", 5})); },
                testing::ThrowsMessage<DiskError>(testing::HasSubstr("binary")));
    EXPECT_THAT([&] { Document::open(scratch.write("big.py", std::string(2 << 20, '#'))); },
                testing::ThrowsMessage<DiskError>(testing::HasSubstr("1 MB")));
}

TEST(Document, TypingAlongALineIsOneStep) {
    Document document("a\n");
    document.type({{1, 1}, "b"});
    document.type({{2, 2}, "x"});
    document.type({{2, 3}, ""});
    document.type({{2, 2}, "c"});
    document.type({{3, 3}, "\n"});
    document.type({{4, 4}, "d"});
    document.apply("Block", {{{5, 5}, "e"}});
    for (const char *text : {"abc\nde\n", "abc\nd\n", "abc\n"}) {
        EXPECT_EQ(document.text(), text);
        document.undoStack().undo();
    }
    EXPECT_EQ(document.text(), "a\n");
    EXPECT_FALSE(document.isModified());
}

TEST(Document, DeletingInBothDirectionsIsOneStep) {
    Document document("abcdef");
    document.type({{2, 3}, ""});
    document.type({{1, 2}, ""});
    document.type({{1, 2}, ""});
    EXPECT_EQ(document.text(), "aef");
    document.undoStack().undo();
    EXPECT_EQ(document.text(), "abcdef");
}

TEST(Document, AnEditThatChangesNothingIsNoStep) {
    Document document("abc");
    document.apply("Same", {{{0, 2}, "ab"}});
    EXPECT_FALSE(document.isModified());
}

TEST(Document, TheSelectionMovesWithTheText) {
    Document document("x = f(1)");
    document.select(Span{4, 8});
    document.apply("Two", {{{0, 1}, "name"}, {{6, 7}, "123"}});
    EXPECT_EQ(document.source().text(*document.selection()), "f(123)");
    document.apply("Remove", {{{7, 13}, "0"}});
    EXPECT_FALSE(document.selection());
}

TEST(Document, FindsASpanOfAnOlderText) {
    trace::Trace old;
    old.source = SourceFile("p.py", "a = 1\nb = 2\nc = 3\n");
    const Document document("a = 1\nlonger\nc = 3\n");
    EXPECT_EQ(document.currentSpan(old, {0, 5}), (Span{0, 5}));
    EXPECT_EQ(document.currentSpan(old, {6, 11}), std::nullopt);
    EXPECT_EQ(document.currentSpan(old, {12, 17}), (Span{13, 18}));
}

TEST(Document, ASyntaxErrorIsAProblemUntilItIsUndone) {
    Document document("a = 1\n");
    document.type({{4, 4}, "("});
    ASSERT_TRUE(document.problem());
    EXPECT_EQ(document.problem()->origin, Problem::Origin::Parser);
    document.undoStack().undo();
    EXPECT_FALSE(document.problem());
}

} // namespace
} // namespace stagelight
