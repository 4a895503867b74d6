#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

const std::string commentedChain = R"(lines = sc.textFile("a.txt")
result = (lines
    .glom()  # first
    # about the keys
    .keys()
    .values())  # last
print(result.count())
)";

Field code(std::string text) {
    return {.value = std::move(text), .isCode = true};
}

} // namespace

TEST(Adding, AWordCountReadsLikeATeachersCode) {
    EditedProgram program;
    program.apply(
        addBlock(program.pipeline, *blockType("Text file", Api::PySpark), {}, {{.value = "poem.txt"}}));
    for (const char *title :
         {"Split into words", "Pair with 1", "Sum per key", "Swap key and value", "Sort by key"}) {
        program.add(title);
    }
    program.apply(setArgument(program.pipeline, program.selected, 0, {.value = "false"}));
    program.add("Swap key and value");
    EXPECT_EQ(program.add("take"), newProgramText() + R"(lines = sc.textFile("poem.txt")
counts = (lines
    .flatMap(lambda line: line.split())
    .map(lambda word: (word, 1))
    .reduceByKey(lambda a, b: a + b))
ranked = (counts
    .map(lambda pair: (pair[1], pair[0]))
    .sortByKey(ascending=False))
swapped = ranked.map(lambda pair: (pair[1], pair[0]))
print(swapped.take(10))
)");
}

TEST(Adding, EveryTypeReadsBackAsItself) {
    for (const BlockType &type : catalogue(Api::PySpark)) {
        if (type.isAboutFrames()) {
            continue;
        }
        EditedProgram program;
        program.add("Numbers");
        program.add(type.title);
        const std::string_view expected = type.title == "sortByKey" ? "Sort by key" : type.title;
        EXPECT_EQ(program.pipeline.blocks.at(program.selected).title, expected);
        EXPECT_EQ(program.pipeline.blocks.size(), type.gives == Holder::Parts ? 4 : 2) << program.text;
    }
}

TEST(Adding, ABlockBeforeAnActionGrowsTheLinesAbove) {
    EditedProgram program("lines = sc.textFile('a')\nprint(lines.collect())");
    program.add("glom", program.arrowInto("collect"));
    EXPECT_EQ(program.add("keys", program.arrowInto("collect")),
              "lines = sc.textFile('a')\nkeys = (lines\n    .glom()\n    .keys())\nprint(keys.collect())");
}

TEST(Adding, CommentsStayWithTheirLinks) {
    EditedProgram program(commentedChain);
    EXPECT_THAT(program.add("cache", program.arrowInto("keys")),
                HasSubstr(".glom()  # first\n    .cache()\n    # about the keys\n"));
    program = EditedProgram("values = (sc.textFile('a')\n    .values())  # last\n");
    EXPECT_THAT(program.add("glom"), EndsWith("    .values()  # last\n    .glom())\n"));
}

TEST(Adding, BackslashChainsAndLineEndsAreContinued) {
    EditedProgram program("if go:\r\n\tx = sc.textFile('a') \\\r\n\t\t.glom()\r\n");
    EXPECT_EQ(program.add("keys", program.arrowInto("glom")),
              "if go:\r\n\tx = sc.textFile('a') \\\r\n\t\t.keys() \\\r\n\t\t.glom()\r\n");
    EXPECT_THAT(program.add("Typed lines"), HasSubstr("\r\n\tlines = sc.parallelize([\r\n\t\t\"row"));
}

TEST(Adding, ABranchFromTheMiddleOfAChainSplitsIt) {
    EditedProgram program(commentedChain);
    EXPECT_EQ(program.add("first", program.output("glom")), R"(lines = sc.textFile("a.txt")
partitions = (lines
    .glom())  # first
result = (partitions
    # about the keys
    .keys()
    .values())  # last
print(result.count())
print(partitions.first())
)");
}

TEST(Adding, ABranchComesBeforeItsNameIsReassigned) {
    EditedProgram program("x = sc.textFile('a')\nx = x.glom()\n");
    EXPECT_EQ(program.add("count", program.output("Text file")),
              "x = sc.textFile('a')\nprint(x.count())\nx = x.glom()\n");
}

TEST(Adding, ASourceCanTakeThePlaceOfAnother) {
    EditedProgram program("lines = sc.textFile('a')\nprint(lines.count())\n");
    EXPECT_EQ(program.add("Numbers", {Target::Kind::Replace, 0}),
              "numbers = sc.parallelize(range(1, 21))\nprint(numbers.count())\n");
}

TEST(Adding, OnlyASourceStandsAlone) {
    EXPECT_THAT(addBlock(EditedProgram().pipeline, *blockType("map", Api::PySpark), {}).refusal,
                HasSubstr("Read block"));
}

TEST(Deleting, ReconnectsWhatFollowsAndKeepsComments) {
    EditedProgram program(commentedChain);
    EXPECT_THAT(program.remove("glom"), HasSubstr("(lines\n    # first\n    # about the keys\n    .keys()"));
    EXPECT_THAT(program.remove("values"), HasSubstr("    .keys())  # last\n"));
    EXPECT_EQ(program.remove("keys"),
              "lines = sc.textFile(\"a.txt\")\n# first\n# about the keys\n# last\nprint(lines.count())\n");
}

TEST(Deleting, AnActionLeavesTheChainThatItEnded) {
    EditedProgram program("def f():\n    for x in sc.textFile('a').glom().collect():\n        print(x)\n");
    EXPECT_EQ(program.remove("collect"), "def f():\n    partitions = sc.textFile('a').glom()\n");
    program.remove("glom");
    EXPECT_EQ(program.remove("Text file"), "def f():\n    pass\n");
}

TEST(Deleting, OneOfSeveralPrintedActionsGoesAlone) {
    EditedProgram program("x = sc.textFile('a'); print(x.first(), x.count()); y = 1");
    EXPECT_EQ(program.remove("first"), "x = sc.textFile('a'); print(x.count()); y = 1");
    EXPECT_EQ(program.remove("count"), "x = sc.textFile('a'); y = 1");
}

TEST(Deleting, WhatIsStillNeededIsRefused) {
    const EditedProgram program("path = 'a'\nx = sc.textFile(path)\nn = x.count()\nprint(n)\n");
    EXPECT_THAT(deleteBlock(program.pipeline, 0).refusal, HasSubstr("“path”"));
    EXPECT_THAT(deleteBlock(program.pipeline, 1).refusal, HasSubstr("read from this one"));
    EXPECT_THAT(deleteBlock(program.pipeline, 2).refusal, HasSubstr("“n”"));
}

TEST(Moving, ALinkTakesItsCommentAlong) {
    EditedProgram program(commentedChain);
    const Target later = *neighbouringTarget(program.pipeline, program("glom"), false);
    EXPECT_THAT(
        program.apply(moveBlock(program.pipeline, program("glom"), later)),
        HasSubstr(
            "(lines\n    # about the keys\n    .keys()\n    .glom()  # first\n    .values())  # last\n"));
    EXPECT_EQ(neighbouringTarget(program.pipeline, program("keys"), true), std::nullopt);
    EXPECT_EQ(neighbouringTarget(program.pipeline, program("values"), false), std::nullopt);
}

TEST(Moving, ACallCannotGoAboveItsFunction) {
    const EditedProgram program("x = sc.textFile('a').glom()\ndef f(v): return v\ny = x.map(f)\n");
    EXPECT_THAT(moveBlock(program.pipeline, program("map"), program.arrowInto("glom")).refusal,
                HasSubstr("“f”"));
}

TEST(Duplicating, MakesABranchFromTheSameInput) {
    EditedProgram program("x = sc.textFile('a')\nx = x.map(len)\n");
    EXPECT_EQ(program.apply(duplicateBlock(program.pipeline, 1)),
              "x = sc.textFile('a')\nmapped = x.map(len)\nx = x.map(len)\n");
}

TEST(Wiring, ALaterInputMovesUpWithWhatItNeeds) {
    EditedProgram program("a = sc.textFile('a')\n");
    program.add("join");
    program = EditedProgram(program.text + "print(1)\npath = 'b'\n# the other\nb = sc.textFile(path).glom()");
    EXPECT_EQ(program.apply(wireSecondInput(program.pipeline, program("glom"), program("join"))),
              "a = sc.textFile('a')\npath = 'b'\n# the other\nb = sc.textFile(path).glom()\njoined = "
              "a.join(b)\nprint(1)");
}

TEST(Wiring, CyclesAndHiddenNamesAreRefused) {
    const EditedProgram program("a = sc.textFile('a')\na = a.glom()\nb = a.union(a).keys()\n");
    EXPECT_FALSE(canWire(program.pipeline, program("keys"), program("union")));
    EXPECT_THAT(wireSecondInput(program.pipeline, 0, program("union")).refusal,
                HasSubstr("does not stand for"));
}

TEST(Arguments, AreAddedAndLeftOut) {
    EditedProgram program("x = sc.textFile('a').sortByKey(False, 3)");
    const auto set = [&](int parameter, const std::string &value) {
        return program.apply(setArgument(program.pipeline, 1, parameter, {.value = value}));
    };
    EXPECT_THAT(set(0, "true"), EndsWith("sortByKey(numPartitions=3)"));
    EXPECT_THAT(set(0, "false"), EndsWith("sortByKey(numPartitions=3, ascending=False)"));
    EXPECT_THAT(set(1, ""), EndsWith("sortByKey(ascending=False)"));
    EXPECT_FALSE(setArgument(program.pipeline, 1, 1, {.value = "0"}));
}

TEST(Arguments, CodeMustStayInsideItsArgument) {
    const EditedProgram program("x = sc.textFile('a').map(f)\n");
    for (const char *text : {"", "lambda x:", "f, g", "f,", "f) .map(g", "f)\nprint(1", "f # note", "*fs",
                             "f=g", "x for x in y", "lambda w: w, 1", "'''"}) {
        EXPECT_FALSE(setArgument(program.pipeline, 1, 0, code(text))) << text;
    }
    EXPECT_TRUE(setArgument(program.pipeline, 1, 0, code(" lambda x: (x,  # note\n 1) ")));
}

TEST(Arguments, TypedTextComesBackAsItWasTyped) {
    EditedProgram program;
    program.add("Typed lines");
    const Field lines{.value = "say \"hi\" \\n\n\n\ttab \x01 # café\n\"]); boom(["};
    program.apply(setArgument(program.pipeline, 0, 0, lines));
    EXPECT_EQ(program.pipeline.blocks.at(0).fields[0], lines);
    const Field path{.value = R"(C:\new\"x".txt)"};
    program.apply(addBlock(program.pipeline, *blockType("Text file", Api::PySpark), {}, {path}));
    EXPECT_EQ(program.pipeline.blocks.at(1).fields[0], path);
    program.add("Numbers");
    EXPECT_THAT(program.apply(setArgument(program.pipeline, 2, 0, {.value = "-3 7"})),
                HasSubstr("range(-3, 8)"));
}

TEST(Naming, RenamesOnlyTheUsesOfThatResult) {
    EditedProgram program("x = sc.textFile('a')\nx = x.map(lambda x: x)\nprint(f'{x.count()}', x.id)\n");
    EXPECT_EQ(program.apply(nameResult(program.pipeline, 1, "café")),
              "x = sc.textFile('a')\ncafé = x.map(lambda x: x)\nprint(f'{café.count()}', café.id)\n");
}

TEST(Naming, AVariableThatALoopUpdatesIsRenamedAsAWhole) {
    EditedProgram program("x = sc.textFile('a')\nwhile go:\n  x = x.glom()\nx.count()\n");
    EXPECT_EQ(program.apply(nameResult(program.pipeline, 1, "y")),
              "y = sc.textFile('a')\nwhile go:\n  y = y.glom()\ny.count()\n");
}

TEST(Naming, GivesAnUnnamedResultItsOwnLine) {
    EditedProgram program("print(sc.textFile('a').count())\n");
    for (const char *name : {"2x", "a b", "for", "a.b", "a = b", "print", "sc"}) {
        EXPECT_FALSE(nameResult(program.pipeline, 0, name)) << name;
    }
    EXPECT_EQ(program.apply(nameResult(program.pipeline, 1, "total")),
              "total = sc.textFile('a').count()\nprint(total)\n");
}

} // namespace stagelight::pipeline
