#include "tests/engine/trace/Told.h"
#include "tests/ui/Scratch.h"
#include "ui/document/Document.h"
#include "ui/document/RunProcess.h"

#include <QSignalSpy>
#include <QUndoStack>

namespace stagelight {
namespace {

using Outcome = trace::Trace::Outcome;

std::string withContext(const std::string &statements) {
    return "from pyspark import SparkContext\nsc = SparkContext()\n" + statements + "\n";
}

bool runsToItsEnd(Document &document) {
    document.run();
    return becomesTrue([&] { return !document.isRunning(); });
}

bool hasCurrentPreview(const Document &document) {
    return becomesTrue([&] { return document.isPreviewCurrent(); });
}

void replaceIn(Document &document, const std::string &old, const std::string &replacement) {
    const auto at = static_cast<std::uint32_t>(document.text().find(old));
    document.apply("Replace", {{{at, at + static_cast<std::uint32_t>(old.size())}, replacement}});
}

TEST(RunProcess, AKilledChildEndsTheTraceWithAFailure) {
    const RunProcess process({.path = "p.py", .text = "while True:\n    pass\n"}, ".");
    const QSignalSpy finished(&process, &RunProcess::finished);
    ASSERT_TRUE(becomesTrue([&] { return !process.trace()->driver.empty(); }));
    process.findChild<QProcess *>()->kill();
    ASSERT_TRUE(becomesTrue([&] { return !process.isRunning(); }));
    EXPECT_EQ(process.trace()->outcome, Outcome::Failed);
    EXPECT_NE(process.trace()->failure->diagnostic.message.find("stopped unexpectedly"), std::string::npos);
    EXPECT_EQ(finished.size(), 1);
}

TEST(RunProcess, AMissingExecutableIsAFailure) {
    const ScratchDir scratch;
    const RunProcess process({.path = "p.py"}, ".", scratch.path("absent"));
    ASSERT_TRUE(becomesTrue([&] { return !process.isRunning(); }));
    EXPECT_NE(process.trace()->failure->diagnostic.message.find("could not be started"), std::string::npos);
}

TEST(RunProcess, AnEndlessFloodStopsAtAStatedLimit) {
    const RunProcess process(
        {.path = "p.py", .text = "r = sc.parallelize([])\nwhile True:\n    r.cache().unpersist()\n"}, ".");
    ASSERT_TRUE(becomesTrue([&] { return !process.isRunning(); }));
    const Diagnostic stop = process.trace()->failure.value().diagnostic;
    EXPECT_EQ(stop.kind, Diagnostic::Kind::Unsupported);
    EXPECT_EQ(stop.message, "more than 500,000 steps of the driver in one replay");
    EXPECT_EQ(process.trace()->source.locate(stop.span.begin).line, 3);
}

TEST(RunProcess, AHugeMessageIsCut) {
    for (const auto mode : {RunRequest::Mode::Run, RunRequest::Mode::Preview}) {
        const auto trace = runToEnd({.mode = mode, .path = "p.py", .text = "raise ValueError('é' * 10**5)"});
        const std::string message = trace->failure.value().diagnostic.message;
        EXPECT_LT(message.size(), 20'000);
        EXPECT_TRUE(message.ends_with("é…"));
    }
}

TEST(DocumentRun, ARunWaitsForTheOneThatItReplacesAndCanBeCancelledMeanwhile) {
    Document document("while True:\n    pass\n");
    document.run();
    ASSERT_TRUE(becomesTrue([&] { return !document.runTrace()->driver.empty(); }));
    document.run();
    document.cancelRun();
    ASSERT_TRUE(becomesTrue([&] { return !document.isRunning(); }));
    EXPECT_EQ(document.runTrace()->outcome, Outcome::Cancelled);
    EXPECT_TRUE(document.runTrace()->driver.empty());

    document.run();
    ASSERT_TRUE(becomesTrue([&] { return !document.runTrace()->driver.empty(); }));
    replaceIn(document, "True", "False");
    ASSERT_TRUE(runsToItsEnd(document));
    EXPECT_EQ(document.runTrace()->outcome, Outcome::Finished);
}

TEST(DocumentRun, RunsInTheProgramsFolder) {
    const ScratchDir scratch;
    Document document(withContext("sc.parallelize(['here'], 1).saveAsTextFile('out')"), scratch.path("p.py"));
    ASSERT_TRUE(hasCurrentPreview(document));
    EXPECT_TRUE(scratch.names().isEmpty());
    ASSERT_TRUE(runsToItsEnd(document));
    EXPECT_EQ(scratch.read("out/part-00000"), "here\n");
}

TEST(DocumentRun, IsStaleOnlyWhileTheTextOrTheMasterDiffers) {
    Document document(withContext("print(sc.defaultParallelism)"));
    document.setMaster("local[5]");
    ASSERT_TRUE(runsToItsEnd(document));
    EXPECT_EQ(outputOf(*document.runTrace()), "5\n");
    EXPECT_FALSE(document.isRunStale());

    document.type({{0, 0}, "\n"});
    EXPECT_TRUE(document.isRunStale());
    document.undoStack().undo();
    EXPECT_FALSE(document.isRunStale());
    document.setMaster("local[1]");
    EXPECT_TRUE(document.isRunStale());
}

TEST(DocumentRun, AChangedInputStalesTheRunAndRenewsThePreview) {
    const ScratchDir scratch;
    scratch.write("in.txt", "a\n");
    Document document(withContext("print(sc.textFile('in.txt').collect())"), scratch.path("p.py"));
    ASSERT_TRUE(runsToItsEnd(document) && hasCurrentPreview(document));
    scratch.write("in.txt", "a\nb\nc\n");
    EXPECT_TRUE(becomesTrue([&] { return document.isRunStale(); }));
    EXPECT_TRUE(becomesTrue([&] { return document.previewTrace()->previews.at(0).count == 3; }));
}

TEST(DocumentRun, AFailureIsAProblemWithItsRecord) {
    Document document(withContext("sc.parallelize([2, 0], 2).map(lambda n: 1 // n).collect()"));
    ASSERT_TRUE(hasCurrentPreview(document));
    ASSERT_TRUE(document.problem());
    EXPECT_EQ(document.problem()->origin, Problem::Origin::Preview);

    ASSERT_TRUE(runsToItsEnd(document));
    const Problem problem = document.problem().value();
    EXPECT_EQ(problem.origin, Problem::Origin::Run);
    EXPECT_EQ(problem.record, "0");
    EXPECT_EQ(problem.partition, 1);
    EXPECT_EQ(document.source().text(problem.call.value()), "map(lambda n: 1 // n)");

    replaceIn(document, "//", "+");
    EXPECT_FALSE(document.problem());
}

TEST(DocumentPreview, TheLastOneStaysUntilTheNextArrives) {
    Document document(withContext("numbers = sc.parallelize([1])"));
    ASSERT_TRUE(hasCurrentPreview(document));
    const Document::TracePtr first = document.previewTrace();
    const QSignalSpy previews(&document, &Document::previewChanged);

    replaceIn(document, "[1]", "[1, 2");
    replaceIn(document, "2", "2, 3]");
    EXPECT_FALSE(document.isPreviewCurrent());
    EXPECT_EQ(document.previewTrace(), first);
    ASSERT_TRUE(hasCurrentPreview(document));
    EXPECT_EQ(document.previewTrace()->previews.at(0).count, 3);
    EXPECT_EQ(previews.size(), 1);
}

} // namespace
} // namespace stagelight
