#include "engine/pipeline/Master.h"
#include "tests/engine/pipeline/EditedProgram.h"

namespace stagelight::pipeline {

using testing::ElementsAre;

TEST(Reading, ANewProgramHasNoBlocks) {
    EXPECT_TRUE(EditedProgram().pipeline.blocks.empty());
}

TEST(Reading, TextThatDoesNotParseGivesItsError) {
    const ReadResult result = readPipeline("lines = sc.textFile(");
    EXPECT_FALSE(result.pipeline);
    EXPECT_TRUE(result.error);
}

TEST(Reading, RecipesAreKnownWhateverTheirNamesAndSpacing) {
    const EditedProgram program(R"(
(sc.parallelize(['a b'])
  .flatMap(lambda t:[ p.strip() for p in t.split('.') if p.strip() ])
  .flatMap(f=lambda s : s.split( )).flatMap(lambda s: s.split(","))
  .filter(lambda w: w not in {"zum"}).filter(lambda w: w in {"zum"})
  .map(lambda x:(x,1)).map(lambda x: (y, 1))
  .reduceByKey(lambda m,n:m+n).reduceByKey(lambda m, n: m * n)
  .map(lambda kv:(kv[1],kv[0])).map(lambda kv: (kv[0], kv[1])).sortByKey(False))
)");
    EXPECT_THAT(program.outline(),
                ElementsAre("Typed lines", "Split into sentences<0", "Split into words<1", "flatMap<2",
                            "Drop stop words<3", "filter<4", "Pair with 1<5", "map<6", "Sum per key<7",
                            "reduceByKey<8", "Swap key and value<9", "map<10", "Sort by key<11"));
    EXPECT_EQ(program.pipeline.blocks[8].detail, "reduceByKey  m+n");
    EXPECT_EQ(program.pipeline.blocks[12].detail, "sortByKey  descending");
}

TEST(Reading, FollowsBranchesReassignedNamesAndSecondInputs) {
    const EditedProgram program(R"(
data = sc.parallelize(range(5))
other = data
data = data.glom()
print("sizes", data.count(), len(other.union(data.distinct()).collect()))
data = [1, 1]
print(data.count(1), ", ".join(["a"]))
)");
    EXPECT_THAT(program.outline(), ElementsAre("Numbers", "Code", "glom<0", "count<2", "distinct<2",
                                               "union<0,4", "collect<5", "Code"));
    EXPECT_EQ(program.pipeline.blocks.back().statementCount, 2);
}

TEST(Reading, ABlocksSpanRunsFromTheMethodToItsBracket) {
    const EditedProgram program("print(sc.textFile('a') . take( 2 ))");
    const Span span = program.pipeline.blocks[1].span;
    EXPECT_EQ(program.text.substr(span.begin, span.size()), "take( 2 )");
    EXPECT_EQ(program.pipeline.blockAt({0, 0}), 0);
    EXPECT_EQ(program.pipeline.blockAt({span.begin + 1, span.begin + 1}), 1);
}

TEST(Reading, CompoundStatementsWithSparkCallsAreFrames) {
    const EditedProgram program(R"(
def double(n):
    return 2 * n

def grow(start):
    for _ in range(3):
        start = start.map(double)
    return start

try:
    with SparkContext() as context:
        grown = grow(context.range(0, 9))
        for n in grown.collect():
            print(n)
except ValueError:
    pass
)");
    EXPECT_THAT(program.outline(), ElementsAre("Code", "start", "map<1", "Code", "range",
                                               "grow(context.range(0, 9))<4", "collect<5", "Code"));
    EXPECT_THAT(program.pipeline.frames,
                ElementsAre(testing::Field(&Frame::title, "def grow(start)"),
                            testing::Field(&Frame::title, "for _ in range(3)"),
                            testing::Field(&Frame::title, "try"),
                            testing::Field(&Frame::title, "with SparkContext() as context")));
    EXPECT_EQ(program.pipeline.blocks[2].frame, 1);
    EXPECT_EQ(program.pipeline.blocks.back().follows, 6);
}

TEST(Reading, EachBranchOfAnIfStartsFromTheSameRdd) {
    const EditedProgram program("x = sc.textFile('a')\nif a:\n  x = x.glom()\nelif b:\n  x = x.keys()\n"
                                "else:\n  x = x.values()\n");
    EXPECT_THAT(program.outline(), ElementsAre("Text file", "glom<0", "keys<0", "values<0"));
    EXPECT_EQ(program.pipeline.frames.size(), 3);
}

TEST(Reading, NewSourcesUseTheContextHoweverItIsMade) {
    const std::pair<std::string, std::string> cases[] = {
        {"ctx = pyspark.SparkContext('local')\nctx.stop()\n",
         "\nnumbers = ctx.parallelize(range(1, 21))\nctx.stop()"},
        {"conf = SparkConf()\nconf.set('a', 'b')\nc = SparkContext.getOrCreate(conf)\n", "\nnumbers = c.par"},
        {"s = SparkSession.builder.getOrCreate()\n", "\nnumbers = s.sparkContext.par"},
        {"s = SparkSession.builder.getOrCreate()\nc = s.sparkContext\n", "\nnumbers = c.par"},
        {"with SparkContext() as c:\n\tpass\n", "\n\tnumbers = c.par"},
        {"def main():\n  c = SparkContext()\n  c.stop()\n",
         "\n  numbers = c.parallelize(range(1, 21))\n  c.stop()"},
        {"", "import SparkContext\n\nsc = SparkContext.getOrCreate()\nnumbers = sc.par"},
    };
    for (const auto &[start, expected] : cases) {
        EditedProgram program(start);
        EXPECT_TRUE(program.pipeline.blocks.empty()) << start;
        EXPECT_THAT(program.add("Numbers"), testing::HasSubstr(expected));
    }
}

TEST(Master, IsFoundAndChangedWhereverItIsSet) {
    for (const std::string before :
         {"sc = SparkContext(", "SparkContext(appName='a', master=", "def f():\n c = SparkConf().setMaster(",
          "SparkSession.builder.master(", "conf.set('spark.master', "}) {
        std::string text = before + "'local[2]')\n";
        EXPECT_EQ(programMaster(text).value().cores, 2) << text;
        applyEdits(text, setProgramMaster(text, 12));
        EXPECT_EQ(text, before + "'local[12]')\n");
    }
    EXPECT_EQ(programMaster("SparkContext('local')")->cores, 1);
    EXPECT_EQ(programMaster("SparkContext('local[*]')")->cores, std::nullopt);
    EXPECT_FALSE(programMaster(newProgramText()));
    EXPECT_TRUE(setProgramMaster("SparkContext('local'", 2).empty());
}

} // namespace stagelight::pipeline
