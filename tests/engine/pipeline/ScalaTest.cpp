#include "engine/api/RunProgram.h"
#include "engine/pipeline/Master.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {
namespace {

EditedProgram inScala(std::string text) {
    return EditedProgram(std::move(text), SourceLanguage::Scala);
}

std::vector<std::string> frameTitles(const EditedProgram &program) {
    std::vector<std::string> titles;
    std::ranges::transform(program.pipeline.frames, std::back_inserter(titles), &Frame::title);
    return titles;
}

} // namespace

TEST(ScalaBlocks, RecipesAreKnownHoweverTheyAreWritten) {
    const EditedProgram program = inScala(R"(sc.parallelize(List("a b"))
  .flatMap { line => line.split(" ") }.flatMap(_.split(","))
  .filter(w => !Set("zum").contains(w)).map((_, 1)).map(_ -> 1)
  .reduceByKey(_ + _).reduceByKey((m, n) => m + n).reduceByKey(_ * _).reduceByKey(byId, _ + _)
  .map(_.swap).map { case (k, v) => (v, k) }.map { case (k, v) => (k, v) }
  .collect { case (k, 1) => k }.collect)");
    EXPECT_THAT(program.outline(),
                testing::ElementsAre("Typed lines", "Split into words<0", "flatMap<1", "Drop stop words<2",
                                     "Pair with 1<3", "Pair with 1<4", "Sum per key<5", "Sum per key<6",
                                     "reduceByKey<7", "Reduce with a partitioner<8", "Swap key and value<9",
                                     "Swap key and value<10", "map<11", "Keep matches<12", "collect<13"));
    EXPECT_EQ(program.pipeline.blocks[8].detail, "_ * _");
    EXPECT_EQ(program.pipeline.blocks[12].detail, "(k, v) → (k, v)");
}

TEST(ScalaBlocks, CollectionsAreCodeAndDatasetsAreNoRdds) {
    EXPECT_THAT(inScala(R"(val a = List(1).map(_ + 1).groupBy(_ % 2).mapValues(_.sum)
spark.read.textFile("a").flatMap(_.split(" ")).groupByKey(w => w).count())")
                    .outline(),
                testing::ElementsAre("Code", "Text as a Dataset", "Flat map each object<1",
                                     "Group by a function<2", "Count per key<3"));
}

TEST(ScalaBlocks, BodiesWithSparkCallsAreFramesWithTheirOwnVariables) {
    const EditedProgram program = inScala(R"(object Job extends App {
  val sc = new SparkContext("local", "job")
  var data = sc.range(0, 9)
  for (turn <- 1 to 3) {
    data = grow(data)
  }
  if (args.isEmpty) {
    val data = List(1)
    data.take(1)
  } else {
    data.count
  }
  Seq(1, 2).foreach { n => // each
    val some = data.take(n)
    println(some.length)
  }
  def grow(start: RDD[Long]): RDD[Long] = start.map(_ * 2)
})");
    EXPECT_THAT(program.outline(),
                testing::ElementsAre("range", "grow(data)<0", "count<1", "take<1", "Code", "start", "map<5"));
    EXPECT_THAT(frameTitles(program),
                testing::ElementsAre("object Job extends App", "for (turn <- 1 to 3)", "else",
                                     "Seq(1, 2).foreach { n =>", "def grow(start: RDD[Long]): RDD[Long]"));
}

TEST(ScalaBlocks, EachCallHasTheSpanOfItsTracedOperator) {
    for (const char *text :
         {R"(val a = sc.parallelize(Seq(1 -> 2)).foldByKey(0)(_ + _).map { case (k, v) => v }
(a union sc.emptyRDD[Int] ++ a).distinct.collect.foreach(println))",
          "TypedPipe.from(Seq(1 -> 2)).group.foldLeft(0)(_ + _).swap.sumByKey.dump"}) {
        const trace::Trace trace =
            traceProgram({.mode = RunRequest::Mode::Rehearsal, .path = "spans.scala", .text = text});
        std::vector<Span> traced;
        std::vector<Span> drawn;
        std::ranges::transform(trace.operators, std::back_inserter(traced), &trace::Operator::span);
        std::ranges::transform(inScala(text).pipeline.blocks, std::back_inserter(drawn), &Block::span);
        EXPECT_EQ(drawn, traced) << text;
    }
}

TEST(ScalaBlocks, AWordCountIsBuiltFromBlocks) {
    EditedProgram program = inScala(newProgramText(SourceLanguage::Scala));
    for (const char *title : {"Text file", "Split into words", "Pair with 1", "Sum per key",
                              "Swap key and value", "Sort by key"}) {
        program.add(title);
    }
    program.apply(setArgument(program.pipeline, program.selected, 0, {.value = "false"}));
    EXPECT_EQ(program.add("take"),
              newProgramText(SourceLanguage::Scala) + R"(val lines = sc.textFile("input.txt")
val counts = lines
  .flatMap(_.split("\\s+"))
  .map(word => (word, 1))
  .reduceByKey(_ + _)
val ranked = counts
  .map(_.swap)
  .sortByKey(ascending = false)
ranked.take(10).foreach(println)
)");
    EXPECT_THAT(program.remove("take"), testing::EndsWith("(ascending = false)\n"));
}

TEST(ScalaBlocks, AnArgumentBringsParenthesesWhereTheyAreMissing) {
    const std::tuple<std::string, int, Field, std::string> cases[] = {
        {"a.distinct", 0, {"3"}, "a.distinct(numPartitions = 3)"},
        {"a distinct", 0, {"3"}, "a.distinct(numPartitions = 3)"},
        {"a.reduceByKey { _ * _ }", 1, {"3"}, "a.reduceByKey({ _ * _ }, 3)"},
        {"a.map { _ + 1 }", 0, {"{ _ + 2 }", true}, "a.map { _ + 2 }"},
        {"a.map { _ + 1 }", 0, {"_ + 2", true}, "a.map(_ + 2)"},
        {"a join a", 1, {"3"}, "a.join(a, 3)"},
        {"a join (a, 2)", 1, {}, "a.join(a)"},
        {"a.foldByKey(0)(_ + _)", 1, {"_ max _", true}, "a.foldByKey(0)(_ max _)"},
        {"a.foldByKey(0)(_ + _)", 2, {"3"}, "a.foldByKey(0, 3)(_ + _)"},
    };
    const std::string start = "val a = sc.textFile(\"a\")\n";
    for (const auto &[before, parameter, field, after] : cases) {
        EditedProgram program = inScala(start + before);
        EXPECT_EQ(program.apply(setArgument(program.pipeline, 1, parameter, field)), start + after);
    }
}

TEST(ScalaBlocks, AFunctionKeepsItsResultAndAVarItsName) {
    EditedProgram program = inScala("def load() = {\n  sc.textFile(\"a\")\n}\n");
    EXPECT_EQ(program.add("count"),
              "def load() = {\n  val lines = sc.textFile(\"a\")\n  println(lines.count())\n  lines\n}\n");

    program = inScala("var x = sc.range(0, 3)\nx = x.cache()\nx.map(x => x)");
    EXPECT_EQ(program.apply(nameResult(program.pipeline, 0, "y")),
              "var y = sc.range(0, 3)\ny = y.cache()\ny.map(x => x)");
}

TEST(ScalaBlocks, ScaldingWorksPerKeyOnlyAfterGrouping) {
    EditedProgram program =
        inScala("val lines = TypedPipe.from(TextLine(\"a.txt\"))\nlines.asKeys.size.toList.dump");
    EXPECT_THAT(program.outline(),
                testing::ElementsAre("Text file", "asKeys<0", "size<1", "List per key<2", "dump<3"));
    EXPECT_EQ(program.pipeline.blocks[0].fields[0].value, "a.txt");
    EXPECT_THAT(deleteBlock(program.pipeline, 1).refusal, testing::HasSubstr("“size” could not work"));
    EXPECT_THAT(
        addBlock(program.pipeline, *blockType("max", Api::Scalding), program.output("Text file")).refusal,
        testing::HasSubstr("per key"));
    EXPECT_THAT(program.add("Numbers"), testing::EndsWith("\nval numbers = TypedPipe.from(1 to 20)"));
    EXPECT_EQ(inScala("import com.twitter.scalding._\n").add("Numbers"),
              "import com.twitter.scalding._\n\nval numbers = TypedPipe.from(1 to 20)\n");
}

TEST(ScalaBlocks, TheMasterIsFoundAndChanged) {
    for (std::string text :
         {R"(object A { def main(args: Array[String]) { val sc = new SparkContext("local[2]", "a") } })",
          R"(val s = SparkSession.builder.master("local[2]").getOrCreate)",
          R"(val c = new SparkConf().setMaster("""local[2]"""))"}) {
        EXPECT_EQ(programMaster(text, SourceLanguage::Scala).value().cores, 2) << text;
        applyEdits(text, setProgramMaster(text, 5, SourceLanguage::Scala));
        EXPECT_THAT(text, testing::HasSubstr(R"(("local[5]")"));
    }
}

TEST(SplitsAndSharedVariables, HaveBlocksInBothLanguages) {
    const std::pair<SourceLanguage, std::string> cases[] = {
        {SourceLanguage::Python, R"(table = sc.broadcast({"a": 1, "b": 2})
numbers = sc.parallelize(range(1, 21))
united = sc.union([numbers, numbers])
part1, part2 = united.randomSplit([0.8, 0.2], 1)
print(part1.count())
)"},
        {SourceLanguage::Scala, R"(val table = sc.broadcast(Map("a" -> 1, "b" -> 2))
val numbers = sc.parallelize(1 to 20)
val united = sc.union(Seq(numbers, numbers))
val Array(part1, part2) = united.randomSplit(Array(0.8, 0.2), 1)
println(part1.count())
)"}};
    for (const auto &[language, expected] : cases) {
        EditedProgram program(newProgramText(language), language);
        for (const char *title : {"Numbers", "Union of many", "randomSplit", "count", "broadcast"}) {
            program.add(title);
        }
        EXPECT_EQ(program.text, newProgramText(language) + expected);
        EXPECT_THAT(program.outline(),
                    testing::ElementsAre("broadcast", "Numbers", "Union of many<1,1", "randomSplit<2",
                                         "part1<3", "part2<3", "count<4"));
        EXPECT_FALSE(deleteBlock(program.pipeline, program("randomSplit")));
        program.remove("count");
        EXPECT_THAT(program.remove("randomSplit"), testing::Not(testing::HasSubstr("part")));
    }
}

} // namespace stagelight::pipeline
