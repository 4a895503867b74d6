#include "ui/watch/WatchPictures.h"

#include "engine/trace/Narration.h"
#include "tests/engine/trace/Programs.h"
#include "tests/ui/Scratch.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/lineage/Lineage.h"
#include "ui/watch/tasks/TaskList.h"

#include <QBuffer>
#include <QDirIterator>
#include <QPainter>
#include <QSvgGenerator>

#include <gmock/gmock.h>

namespace stagelight {
namespace {

using testing::HasSubstr;

std::shared_ptr<const trace::Trace> sharedTrace(const std::string &body) {
    return std::make_shared<trace::Trace>(programs::traceOf(body));
}

/// The picture as SVG, in which its text can be searched.
std::string svgOf(const Picture &picture) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    QPainter painter(&svg);
    picture.paint(painter);
    painter.end();
    return buffer.data().toStdString();
}

TEST(WatchPictures, EachViewShowsItsMostTellingPosition) {
    const auto trace = sharedTrace(programs::wordCount);
    EXPECT_THAT(svgOf(watchPicture(WatchView::Records, trace)), HasSubstr(">to be or not to be<"));
    EXPECT_THAT(svgOf(watchPicture(WatchView::Shuffle, trace)), HasSubstr(">(to, 5)<"));
    const std::string sort = svgOf(watchPicture(WatchView::Sort, trace));
    EXPECT_THAT(sort, HasSubstr("Swapped back"));
    EXPECT_THAT(sort, HasSubstr("2 &lt; key ≤ 3"));
    EXPECT_THAT(svgOf(watchPicture(WatchView::Timeline, trace)), HasSubstr("Thread 3"));
    EXPECT_THAT(svgOf(watchPicture(WatchView::Lineage, trace)), HasSubstr(">Stage 1<"));
}

TEST(WatchPictures, AViewWithNothingToShowIsEmpty) {
    const auto trace = sharedTrace("sc.parallelize([1]).map(str)\n");
    for (const WatchView view : {WatchView::Shuffle, WatchView::Sort, WatchView::Timeline, WatchView::Plan}) {
        EXPECT_TRUE(watchPicture(view, trace).size.isEmpty());
    }
    EXPECT_FALSE(watchPicture(WatchView::Lineage, trace).size.isEmpty());
}

TEST(WatchPictures, ASentenceTooLongForItsChipKeepsBothEnds) {
    const std::string body =
        "sc.parallelize([('first ' + 'and so on ' * 18 + 'last', 7), ('b', 1)], 2)"
        ".map(lambda p: (p[1], p[0])).sortByKey().map(lambda p: (p[1], p[0])).collect()\n";
    const auto trace = sharedTrace(body);
    const Recording recording(trace);
    const DrawingPtr sort =
        drawCentre(WatchView::Sort, {recording.replay, recording.replay.end()}, {{900, 400}});
    const std::string svg =
        svgOf({sort->size(), [&](QPainter &painter) {
                   sort->paint({painter, lightTheme(), recording.colours, {{}, sort->size()}});
               }});
    EXPECT_THAT(svg, testing::AllOf(HasSubstr("(first"), HasSubstr("…"), HasSubstr("7)")));
}

TEST(WatchPictures, TheTaskListKeepsTheFailedTaskInView) {
    const auto focusWhenFailingOn = [](int record) {
        const Recording recording(sharedTrace("sc.parallelize(range(4), 4).map(lambda n: 1 / (n - " +
                                              std::to_string(record) + ")).collect()\n"));
        return drawTaskList({recording.replay, recording.replay.end()}, {{280, 50}})->focus();
    };
    EXPECT_GT(focusWhenFailingOn(3).top(), focusWhenFailingOn(1).bottom());
}

TEST(WatchPictures, AJoinShowsBothInputs) {
    const std::string records = svgOf(watchPicture(WatchView::Records, sharedTrace(programs::join)));
    EXPECT_THAT(records, HasSubstr(">(bo, 25)<"));
    EXPECT_THAT(records, HasSubstr(">(cy, Rome)<"));
}

TEST(WatchPictures, ManyPartitionsShuffleAsAMatrix) {
    EXPECT_THAT(svgOf(watchPicture(WatchView::Shuffle, sharedTrace(programs::manyPartitions))),
                HasSubstr("2,000 records from 200 map partitions (rows)"));
}

TEST(WatchPictures, ASortWrapsLongSentences) {
    const std::string sort = svgOf(watchPicture(WatchView::Sort, sharedTrace(R"(
said = sc.parallelize([('the boats come home before the fog has lifted from the quay', 2), ('gulls cry', 1)], 2)
said.map(lambda pair: (pair[1], pair[0])).sortByKey().map(lambda pair: (pair[1], pair[0])).collect()
)")));
    EXPECT_THAT(sort, testing::AllOf(HasSubstr("quay"), testing::Not(HasSubstr("…"))));
}

TEST(WatchPictures, ThePlanHasEveryRuleAndTheSettings) {
    EXPECT_THAT(svgOf(watchPicture(WatchView::Plan, sharedTrace(programs::query))),
                testing::AllOf(HasSubstr("As written"), HasSubstr(">moved down<"),
                               HasSubstr(">SortMergeJoin<"), HasSubstr(">Stage 3<"),
                               HasSubstr("Adaptive execution is off")));
}

TEST(WatchPictures, EmptyPartitionsFoldAway) {
    const Picture shuffle = watchPicture(WatchView::Shuffle, sharedTrace(programs::query));
    EXPECT_THAT(svgOf(shuffle),
                testing::AllOf(HasSubstr("198 of 200 partitions are empty"), HasSubstr(">P69<")));
    EXPECT_LT(shuffle.size.height(), 400);
}

TEST(WatchPictures, TheDriverLaneShowsBroadcastsAndAccumulators) {
    const std::string records = svgOf(
        watchPicture(WatchView::Records,
                     sharedTrace("step = sc.broadcast(7)\ntotal = "
                                 "sc.accumulator(0)\nsc.range(2).foreach(lambda n: total.add(step.value))\n"
                                 "print(sc.range(9).map(str).flatMap(list).collect())\n")));
    EXPECT_THAT(records, HasSubstr(">broadcast 7<"));
    EXPECT_THAT(records, HasSubstr(">accumulator "));
}

TEST(WatchPictures, TheDriverLaneShowsTheResultOfAJobThatAccumulates) {
    const Recording recording(
        sharedTrace("seen = sc.accumulator(0)\nsc.range(2).map(lambda n: seen.add(1) or n).collect()\n"));
    const trace::Instant end(recording.replay,
                             programs::stops(recording.replay, trace::Grain::Operator).back());
    const QSizeF size(1000, 400);
    const auto paint = [&](QPainter &painter) {
        drawCentre(WatchView::Records, end, {size})
            ->paint({.painter = painter,
                     .theme = lightTheme(),
                     .colours = recording.colours,
                     .visible = {{}, size}});
    };
    EXPECT_THAT(svgOf({size, paint}), testing::AllOf(HasSubstr(">[0, 1]<"), HasSubstr(">accumulator 2<")));
}

TEST(Lineage, FindsTheCallsThatPySparkFuses) {
    const Lineage lineage(
        programs::traceOf("sc.parallelize([1]).map(str).filter(len).distinct().collect()\n"));
    EXPECT_THAT(lineage.fused, testing::ElementsAre(testing::Pair(1, testing::ElementsAre(1, 2))));
}

TEST(Lineage, FoldsTheRoundsOfALoop) {
    const Lineage lineage(programs::traceOf(programs::loop));
    std::vector<std::size_t> rounds;
    rounds.reserve(lineage.nodes.size());
    for (const Lineage::Node &node : lineage.nodes) {
        rounds.push_back(node.ops.size());
    }
    EXPECT_THAT(rounds, testing::ElementsAre(1, 5, 5, 1));
}

TEST(Lineage, ShowsOneQueryWithItsSourcesAndFoldsNoneOfItsSteps) {
    const trace::Trace trace =
        programs::traceOf(std::string(programs::query) + "adults.show()\ntowns.collect()\n");
    const Lineage joined(trace, 0);
    EXPECT_TRUE(
        std::ranges::all_of(joined.nodes, [](const Lineage::Node &node) { return node.ops.size() == 1; }));
    EXPECT_EQ(joined.stages.size(), 4U);
    QStringList titles;
    for (const Lineage last(trace, 2); const Lineage::Node &node : last.nodes) {
        titles << node.title;
    }
    EXPECT_EQ(titles.join(", "), "createDataFrame, Scan RDD, collect");
}

TEST(Lineage, GroupsNodesBetweenShuffles) {
    const Lineage lineage(programs::traceOf(programs::wordCount));
    std::string groups;
    for (const Lineage::Node &node : lineage.nodes) {
        groups += std::to_string(node.group);
    }
    EXPECT_EQ(groups, "00011222");
}

TEST(Lineage, DotEscapesTheUsersText) {
    trace::Trace trace = programs::traceOf(programs::wordCount);
    trace.operators.front().detail = R"(a\N"];x&lt;)";
    const std::string dot = lineageDot(trace).toStdString();
    EXPECT_THAT(dot, HasSubstr(R"(label="parallelize\na\\N\"];x&amp;lt;\nline 4, 3 partitions"];)"));
    EXPECT_THAT(dot, HasSubstr("n2 -> n3 [label=\"shuffle\""));
}

/// Narrates and paints the centre's views at each of the positions, in mid-flight.
void paintReplay(const std::shared_ptr<const trace::Trace> &trace, trace::Grain grain,
                 std::size_t mostPositions) {
    const Recording recording(trace);
    const std::vector<trace::Position> positions = programs::stops(recording.replay, grain);
    QImage image(640, 320, QImage::Format_RGB32);
    QPainter painter(&image);
    const std::size_t stride = positions.size() / mostPositions + 1;
    for (std::size_t index = (positions.size() - 1) % stride; index < positions.size(); index += stride) {
        const trace::Instant instant(recording.replay, positions[index]);
        ASSERT_THAT(trace::narrate(instant).text(), testing::Not(testing::IsEmpty()));
        for (const WatchView view : {viewFollowing(instant), static_cast<WatchView>(index / stride % 5)}) {
            const DrawingPtr drawing = drawCentre(view, instant, {.size = image.size()});
            ASSERT_FALSE(drawing->size().isEmpty());
            drawing->paint({.painter = painter,
                            .theme = darkTheme(),
                            .colours = recording.colours,
                            .visible = image.rect(),
                            .earlier = trace::Instant(recording.replay,
                                                      recording.replay.previous(positions[index], grain)),
                            .travelled = 0.5});
        }
    }
    for (const WatchView view : {WatchView::Records, WatchView::Shuffle, WatchView::Sort, WatchView::Timeline,
                                 WatchView::Plan, WatchView::Lineage}) {
        if (const Picture picture = watchPicture(view, trace); !picture.size.isEmpty()) {
            picture.paint(painter);
        }
    }
}

TEST(WatchViews, PaintEveryKindOfRunRecordByRecord) {
    for (const char *program :
         {programs::wordCount, programs::join, programs::loop, programs::cached, programs::manyPartitions,
          programs::manyRecords, programs::failing, programs::query}) {
        SCOPED_TRACE(program);
        paintReplay(sharedTrace(program), trace::Grain::Record, 100);
    }
}

TEST(WatchViews, PaintEverySampleAndConformanceProgram) {
    int programs = 0;
    for (const char *folder :
         {STAGELIGHT_SOURCE_DIR "/samples", STAGELIGHT_SOURCE_DIR "/tests/conformance/cases"}) {
        for (QDirIterator files(folder, {"*.py", "*.scala"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++programs) {
            QFile file(files.next());
            ASSERT_TRUE(file.open(QIODevice::ReadOnly));
            const RunRequest request{.mode = RunRequest::Mode::Rehearsal,
                                     .path = file.fileName().toStdString(),
                                     .text = file.readAll().toStdString()};
            SCOPED_TRACE(request.path);
            paintReplay(std::make_shared<trace::Trace>(
                            traceProgram(request, STAGELIGHT_SOURCE_DIR "/tests/conformance")),
                        trace::Grain::Operator, 60);
        }
    }
    EXPECT_GT(programs, 0);
}

} // namespace
} // namespace stagelight
