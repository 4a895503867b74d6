#include "engine/api/RunProgram.h"
#include "engine/pipeline/DataFiles.h"
#include "engine/pipeline/Offer.h"
#include "engine/pipeline/Suggestions.h"
#include "engine/pipeline/TermForms.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr SourceLanguage pythonLanguage = SourceLanguage::Python;
constexpr SourceLanguage scalaLanguage = SourceLanguage::Scala;

/// A program under edit whose new blocks see previews, as in the window.
struct PreviewedProgram : EditedProgram {
    using EditedProgram::EditedProgram;

    trace::Trace traced(RunRequest::Mode mode) const {
        return traceProgram({.mode = mode,
                             .path = STAGELIGHT_SOURCE_DIR "/samples/blocks",
                             .text = text,
                             .language = language,
                             .conf = {{"spark.sql.shuffle.partitions", "2"}}});
    }

    BlockPreviews previews() {
        preview = traced(RunRequest::Mode::Preview);
        BlockPreviews found(pipeline.blocks.size());
        for (const trace::Preview &each : preview.previews) {
            const auto block =
                std::ranges::find(pipeline.blocks, preview.operators[each.op].span, &Block::span);
            if (block != pipeline.blocks.end()) {
                found[block - pipeline.blocks.begin()] = &each;
            }
        }
        return found;
    }

    const std::string &place(std::string_view title, const std::vector<Field> &fields = {}) {
        const BlockType &type = *blockType(title, pipeline.api);
        return apply(addBlock(pipeline, type, targetAfter(pipeline, type, selected), fields, previews()));
    }
    const Field &field(std::string_view title, int parameter) const {
        return pipeline.blocks[(*this)(title)].fields.at(parameter);
    }
    const std::string &set(std::string_view title, int parameter, const Field &value) {
        return apply(setArgument(pipeline, (*this)(title), parameter, value));
    }
    /// Empty if it runs.
    std::string complaint() const {
        const trace::Trace run = traced(RunRequest::Mode::Rehearsal);
        return run.failure ? text + run.failure->diagnostic.headline() : "";
    }

    trace::Trace preview;
};

PreviewedProgram withPeople(SourceLanguage language) {
    PreviewedProgram program(newProgramText(language), language);
    program.place("Typed rows");
    return program;
}

Term columnTerm(std::string name) {
    return {.form = "column", .column = std::move(name)};
}

TEST(FrameBlocks, DisplayIsAnActionLikeShow) {
    PreviewedProgram program("df = spark.range(3)\ndisplay(df.distinct())\ndisplay([1])\n");
    EXPECT_THAT(program.outline(), ElementsAre("Numbered rows", "Distinct rows<0", "Display<1", "Code"));
    EXPECT_TRUE(program.pipeline.blocks[program("Display")].showsTable());
    EXPECT_EQ(program.pipeline.blockAt({32, 32}), program("Distinct rows"));
    EXPECT_THAT(program.add("First rows", program.arrowInto("Display")),
                HasSubstr("display(df.distinct().limit("));
    EXPECT_THAT(program.remove("Distinct rows"), HasSubstr("display(df.limit("));
    program.apply(duplicateBlock(program.pipeline, program("Display")));
    EXPECT_EQ(program.pipeline.consumers(program("First rows")).size(), 2) << program.text;
    program.apply(moveBlock(program.pipeline, program("Display"), program.output("Numbered rows")));
    EXPECT_THAT(program.text, HasSubstr("\ndisplay(df)\n"));
    program.remove("Display");
    EXPECT_THAT(program.remove("Display"), Not(testing::ContainsRegex("display\\([a-z]")));
    EXPECT_FALSE(program.traced(RunRequest::Mode::Rehearsal).failure);

    const EditedProgram inScala("val df = spark.range(3).toDF\ndisplay(df)\n", scalaLanguage);
    EXPECT_EQ(inScala.pipeline.blocks.back().title, "Display");
}

} // namespace

class FrameBlocksIn : public testing::TestWithParam<SourceLanguage> {};

INSTANTIATE_TEST_SUITE_P(Languages, FrameBlocksIn, testing::Values(pythonLanguage, scalaLanguage));

TEST_P(FrameBlocksIn, EveryBlockIsDescribedWorksAtOnceAndShowsItsPickers) {
    const std::map<std::string_view, std::string> files{{"csv", "data/loans.csv"},
                                                        {"json", "../tests/engine/pipeline/tides.jsonl"}};
    for (const BlockType *type : offeredTypes(sparkApi(GetParam()))) {
        if (!type->isAboutFrames()) {
            continue;
        }
        SCOPED_TRACE(type->title);
        EXPECT_FALSE(describeType(*type).empty());
        PreviewedProgram program = withPeople(GetParam());
        if (type->worksOn(Holder::Rdd) || type->title == "Write text") {
            program.place(type->worksOn(Holder::Rdd) ? "Typed lines" : "Text as rows",
                          type->worksOn(Holder::Rdd) ? std::vector<Field>()
                                                     : std::vector<Field>{{.value = "data/jack.txt"}});
        } else if (type->worksOn(Holder::FrameKeyed)) {
            program.place("Group by a function");
        }
        const Field path{.value = files.contains(type->format) ? files.at(type->format) : "data/jack.txt"};
        program.place(type->title,
                      type->entrance == Entrance::Read ? std::vector{path} : std::vector<Field>());

        const Block block = program.pipeline.blocks.at(program.selected);
        EXPECT_EQ(block.title, type->title) << program.text;
        for (std::size_t i = 0; i < block.fields.size(); ++i) {
            EXPECT_FALSE(block.type->parameters[i].hasTerms() && block.fields[i].isCode) << program.text;
        }
        if (block.yieldsRdd()) {
            const trace::Preview *preview = program.previews()[program.selected];
            EXPECT_TRUE(preview && !preview->failure) << program.text;
            program.place(block.gives == Holder::Rdd     ? "collect"
                          : block.gives == Holder::Frame ? "Show"
                                                         : "Count per key");
        }
        EXPECT_EQ(program.complaint(), "");
    }
}

TEST_P(FrameBlocksIn, EveryChoiceOfAPickerRunsAndIsReadBack) {
    const std::pair<std::string_view, int> pickers[] = {{"Keep rows", 0},
                                                        {"Add a column", 1},
                                                        {"Totals per group", 1},
                                                        {"Sort rows", 0},
                                                        {"Rank in groups", 1}};
    for (const auto &[title, parameter] : pickers) {
        PreviewedProgram program = withPeople(GetParam());
        const trace::Table people = *program.previews().front()->table;
        program.place(title);
        const Parameter::Kind kind = blockType(title, program.pipeline.api)->parameters[parameter].kind;
        for (const TermForm &form : termForms(kind)) {
            const Term before = program.field(title, parameter).terms.front();
            const Field field{
                .terms = {changedTerm(
                    kind, before,
                    {.form = form.name, .column = "age", .operand = before.operand, .alias = before.alias},
                    people)}};
            program.set(title, parameter, field);
            EXPECT_EQ(program.field(title, parameter), field) << program.text;
            if (form.name != "items" && form.name != "year" && form.name != "month" && form.name != "date") {
                EXPECT_EQ(program.complaint(), "");
            }
        }
    }
}

TEST_P(FrameBlocksIn, AJoinFindsTheOtherTableAndItsKeys) {
    PreviewedProgram program(newProgramText(GetParam()), GetParam());
    program.place("CSV file", CsvChoice().fields({.value = "data/books.csv"}));
    program.place("CSV file", CsvChoice().fields({.value = "data/loans.csv"}));
    program.place("Join two tables");
    EXPECT_THAT(program.outline(), ElementsAre("CSV file", "CSV file", "Join two tables<1,0"));
    EXPECT_THAT(program.field("Join two tables", 1).terms, ElementsAre(keyTerm("book_id", "book_id")));

    const Field keys{.terms = {keyTerm("days", "book_id"), keyTerm("branch", "title")}};
    program.set("Join two tables", 1, keys);
    program.set("Join two tables", 3, {.value = "true"});
    EXPECT_THAT(program.text, HasSubstr("broadcast(df), "));
    EXPECT_EQ(program.field("Join two tables", 1), keys) << program.text;
    for (const Choice &choice : blockType("Join two tables", program.pipeline.api)->parameters[2].choices) {
        program.set("Join two tables", 2, {.value = std::string(choice.value)});
        EXPECT_EQ(program.complaint(), "");
    }
    EXPECT_THAT(program.outline().back(), "Join two tables<1,0");
}

TEST_P(FrameBlocksIn, OddColumnNamesAreQuoted) {
    for (const std::string_view title :
         {"Choose columns", "Keep rows", "Add a column", "Totals per group", "Sort rows", "Pivot",
          "SQL query", "Drop columns", "Fill nulls", "Rename a column"}) {
        PreviewedProgram program(GetParam() == scalaLanguage
                                     ? R"(val df = Seq(("a", 1)).toDF("the \"x\"", "p.m."))"
                                     : R"(df = spark.createDataFrame([("a", 1)], ['the "x"', "p.m."]))",
                                 GetParam());
        program.place(title);
        program.place("Show");
        EXPECT_EQ(program.complaint(), "");
    }
}

TEST(FrameBlocks, ChainsAreSingleBlocks) {
    const EditedProgram program(R"(
a = spark.read.format("csv").option("header", "true").load("a.csv")
groups = a.na.fill(0).groupBy("k")
groups.count().write.mode("append").partitionBy("k").json("out")
a.groupBy("k").pivot("y").agg(F.sum("n").alias("total")).rdd.groupBy(len).count()
)");
    EXPECT_THAT(program.outline(),
                ElementsAre("CSV file", "Fill nulls<0", "Group<1", "Count per group<2", "Write JSON<3",
                            "Pivot<0", "To an RDD<5", "groupBy<6", "count<7"));
    EXPECT_EQ(program.pipeline.blocks[5].detail, "groupBy  k · y · sum(n)");
    EXPECT_EQ(program.pipeline.blocks[0].fields[2].value, "true");
}

TEST(FrameBlocks, OtherLibrariesStayCode) {
    const EditedProgram program("import json\ndata = json.load(f)\npdf.groupby('a').sum()\nplt.show()\n");
    EXPECT_THAT(program.outline(), ElementsAre("Code"));
}

TEST(FrameBlocks, APickerLeavesHandWrittenTermsAsTheyAre) {
    PreviewedProgram python("from pyspark.sql.functions import col\ndf = spark.range(3)\n"
                            "df.select(df.id,\n          (col('id')+1).alias('b')).filter(df['id']>1)\n");
    Field columns = python.field("Choose columns", 0);
    columns.terms.push_back(columnTerm("c"));
    EXPECT_THAT(python.set("Choose columns", 0, columns),
                HasSubstr("select(df.id,\n          (col('id')+1).alias('b'),\n          \"c\")"));
    Field tests = python.field("Keep rows", 0);
    tests.terms.push_back({.form = "null", .column = "b"});
    EXPECT_THAT(python.set("Keep rows", 0, tests), HasSubstr("filter((df['id']>1) & (col(\"b\").isNull()))"));
    EXPECT_THAT(python.text, Not(HasSubstr(" as F")));

    PreviewedProgram scala("val df = spark.range(3)\ndf.select($\"id\" * 2)\n", scalaLanguage);
    columns = scala.field("Choose columns", 0);
    columns.terms.push_back(columnTerm("id"));
    EXPECT_EQ(scala.set("Choose columns", 0, columns),
              "import org.apache.spark.sql.functions._\n\nval df = spark.range(3)\ndf.select($\"id\" * 2, "
              "col(\"id\"))\n");
}

TEST(FrameBlocks, OptionsAreWrittenAsTheirNeighboursAre) {
    PreviewedProgram program("df = (spark.read\n    .option('Delimiter', ';')  # from Excel\n    "
                             ".option('header', True)\n    .csv('a'))\n");
    program.set("CSV file", 1, {.value = "\t"});
    program.set("CSV file", 2, {.value = "false"});
    EXPECT_EQ(program.set("CSV file", 3, {.value = "true"}),
              "df = (spark.read\n    .option('Delimiter', \"\\t\")  # from Excel\n    "
              ".option(\"inferSchema\", True)\n    .csv('a'))\n");
}

TEST(FrameBlocks, AChainMovesAndGoesAsAWhole) {
    EditedProgram program(
        "df = spark.range(9)\nout = (df\n    .limit(5)\n    .groupBy('id')\n    .count())\nout.show()\n");
    program.apply(moveBlock(program.pipeline, program("Count per group"), program.arrowInto("First rows")));
    EXPECT_THAT(program.outline(),
                ElementsAre("Numbered rows", "Count per group<0", "First rows<1", "Show<2"));
    EXPECT_THAT(program.remove("Count per group"), Not(HasSubstr("groupBy")));
}

TEST(FrameBlocks, ViewsAndSharedVariablesLeadToTheirUsers) {
    const EditedProgram views(
        "spark.range(1).createOrReplaceTempView('a')\nspark.range(2).createOrReplaceTempView('b')\n"
        "q = 'SELECT x, a FROM B'\nspark.sql(q)\nspark.sql(f'select * from a x, b where n > {n}')\n");
    EXPECT_THAT(views.pipeline.blocks[views("SQL query")].uses, ElementsAre(3));
    EXPECT_THAT(views.pipeline.blocks[views("SQL query", 1)].uses, ElementsAre(1, 3));
    EXPECT_THAT(deleteBlock(views.pipeline, 1).refusal, HasSubstr("Other blocks read"));

    const EditedProgram shared("t = sc.broadcast({})\nn = sc.accumulator(0)\ndef f(x):\n    n.add(1)\n"
                               "sc.range(3).map(lambda x: t.value).foreach(f)\n");
    EXPECT_THAT(shared.pipeline.blocks[shared("map")].uses, ElementsAre(0));
    EXPECT_THAT(shared.pipeline.blocks[shared("foreach")].uses, ElementsAre(1));
}

TEST(FrameBlocks, AFirstSourceGoesInsideAScalaObject) {
    for (const char *start : {"object A {\n  def main(args: Array[String]): Unit = {\n  }\n}\n",
                              "object A extends App {}\n", "package p\n\nobject A {\n}\n",
                              "object A { def main(args: Array[String]): Unit = { println(1) } }"}) {
        for (const std::string_view title : {"Numbers", "Typed rows"}) {
            PreviewedProgram program(start, scalaLanguage);
            program.place(title);
            EXPECT_GE(program.pipeline.blocks[program.selected].frame, 0) << program.text;
            EXPECT_NE(program.previews()[program.selected], nullptr) << program.text;
        }
    }
}

} // namespace stagelight::pipeline
