#include "engine/pipeline/Offer.h"
#include "engine/pipeline/Program.h"
#include "tests/engine/pipeline/EditedProgram.h"

#include <random>
#include <set>

namespace stagelight::pipeline {
namespace {

// Each `keep` statement has nothing to do with any block.
const std::string plainStart = R"(# Counts words, naïvely.
from pyspark import SparkContext

sc = SparkContext("local[2]")  # two cores
keep1 = {'é':  [1,2]}
lines = sc.textFile("données.txt", 3)   # the input

# The heart of it
counts = (lines  # start
          .flatMap(lambda s: s.split())  # words
          # now pairs
          .map(lambda w: (w, 1))
          .reduceByKey(lambda a, b: a + b)  # sums
)
keep2   =   "# not a comment"
print("top", counts.take(3), counts.count())  # show
sc.stop()
# the end)";

const std::string framedStart = R"(def main():
	keep1 = ( 1 )
	sc = SparkContext()
	# read
	pairs = sc.parallelize(["ü"]) \
		.map(lambda w: (w, 1)) \
		.distinct()  # once each
	for turn in range(3):
		pairs = pairs.join(pairs.mapValues(str)).keys()  # again
		keep2 = turn
	if pairs.isEmpty(): print(pairs.first())
	elif pairs.glom().count() > 1:
		print([pairs.map(len).sum() for _ in "ab"])
	try:
		for row in pairs.sortBy(len, False).collect():  # each
			print(row)
	finally:
		keep3 = 3
	return pairs.values()
)";

const std::string crampedStart = R"(a = sc.parallelize(range(4)); keep1 = 1; b = a.map(str).glom();  # three
keep2 = '''
  .map(x)'''; c = b.union(a); print(c.count())
(c
 .keys()).values() . cache()
print(c.
      distinct().
      collect()))";

const std::string scalaScript = R"(// Counts words, naïvely.
val keep1 = Map("é" ->  1)
val lines = sc.textFile("données.txt", 3)   // the input

/* The heart
   of it */
val counts = lines  // start
  .flatMap { line => line.split(" ") }  /* words */
  // now pairs
  .map((_, 1))
  .reduceByKey(_ + _) // sums
val keep2   =   "// not a comment"
counts.sortByKey().collect.foreach(println)  // show
println(s"${counts.keys.count} words")
println(counts.foldByKey(0)(_ + _).values.fold(0) { _ + _ })
sc.stop
// the end)";

const std::string scalaApplication = R"(package course

object Ranks {
	def main(args: Array[String]) {
		val keep1 = ( 1 )
		val sc = new SparkContext(new SparkConf)
		// read
		var pairs = sc.parallelize(Seq("ü")).
			map(w => (w, 1)).
			distinct  // once each
		for (turn <- 1 to 3) {
			pairs = pairs.join(pairs.mapValues(_.toString)).keys  // again
			val keep2 = turn
		}
		if (pairs.isEmpty) println(pairs.first)
		else if (pairs.glom.count > 1) {
			println(pairs.map { case (a, b) => b }.sum)
		}
		(1 to 2).foreach { n =>
			val keep3 = n
			println(pairs.sample(false, 0.5, n).count())
		}
		try {
			for (row <- pairs.sortBy(_._2, false).collect()) println(row) // each
		} finally sc.stop()
	}
	def short(c: SparkContext) = c.range(0, 3).glom()
	def long(c: SparkContext): RDD[Long] = {
		c.range(0, 4).cache
	}
})";

const std::string scalaInfix =
    R"(val a = sc parallelize (1 to 4); val keep1 = 1; val b = a map (_ + 1) filter { _ > 2 };  // three
val c = b union a ++ b; println(c.count)
(c subtract(a.keys)).values . cache()
val Array(d, e) = c.randomSplit(Array(1, 2)); println(sc.union(d, e) count))";

const std::string scaldingScript = R"(val lines = TypedPipe.from(List("a b")) // input
val keep1 = 1
val counts = lines.flatMap { _.split(" ") }
  .map { word => (word, 1L) } // pairs
  .group
  .sum
counts.groupAll.sortBy { case (_, n) => -n }.take(3).values.dump
counts.join(counts.swap.swap.group).foldLeft(0)((n, _) => n + 1).dump)";

const std::string pythonFrames = R"(from pyspark.sql import SparkSession
spark = SparkSession.builder.getOrCreate()
keep1 = 1  # one
people = spark.read \
    .option("header", True) \
    .csv("people.csv")
totals = (people  # two
    .na.fill(0)
    .groupBy("city")
    .agg({"age": "max"})  # three
    .orderBy("city", ascending=False))
totals.join(people, "city").write.mode("append").json("out")
spark.stop()
)";

const std::string scalaFrames = R"(object Frames {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.getOrCreate()
    val keep1 = 1 // one
    val people = spark.read.format("csv").load("people.csv")
    people.distinct // two
      .groupBy($"city").pivot("age").count
      .show
  }
}
)";

std::string withCrLf(const std::string &text) {
    std::string converted;
    for (const char c : text) {
        converted += c == '\n' ? "\r\n" : std::string(1, c);
    }
    return converted;
}

/// The comments and the statements that no edit has any reason to touch.
std::multiset<std::string> bystanders(const Program &program) {
    std::multiset<std::string> found;
    for (const Span comment : program.comments) {
        if (program.text(comment).find("chart:") ==
            std::string::npos) { // That comes and goes with its block.
            found.insert(program.text(comment));
        }
    }
    const std::string &text = program.source.text();
    for (std::size_t at = text.find("keep"); at != std::string::npos; at = text.find("keep", at + 1)) {
        found.insert(text.substr(at, text.find_first_of(";\r\n", at) - at));
    }
    return found;
}

class RandomEditor {
public:
    RandomEditor(const Pipeline &pipeline, std::mt19937 &random) : pipeline(pipeline), random(random) {}

    /// An edit, and by how much it should change the number of Spark calls.
    std::pair<Edit, int> next() {
        const BlockType &type = anyType();
        if (pipeline.blocks.empty()) {
            return {addBlock(pipeline, type, {}), 1};
        }
        const int block = below(pipeline.blocks.size());
        const BlockType *own = pipeline.blocks[block].type;
        const Target target{static_cast<Target::Kind>(below(4)), below(pipeline.blocks.size()), below(4) / 3};
        switch (own ? below(9) : 0) {
        case 0: return {addBlock(pipeline, type, target), target.kind == Target::Kind::Replace ? 0 : 1};
        case 1: return {addBlock(pipeline, type, targetAfter(pipeline, type, block)), 1};
        case 2:
        case 3: return {deleteBlock(pipeline, block), -1};
        case 4:
            return {moveBlock(pipeline, block,
                              {below(3) ? Target::Kind::Arrow : Target::Kind::Output, target.block}),
                    0};
        case 5: return {duplicateBlock(pipeline, block), 1};
        case 6: return {wireSecondInput(pipeline, target.block, block), 0};
        case 7: return {nameResult(pipeline, block, "né" + std::to_string(below(50))), 0};
        default: return {changeArgument(block, *own), 0};
        }
    }

private:
    /// Of the kind that the program starts with, and staying with that kind.
    const BlockType &anyType() {
        const bool usesFrames = std::ranges::count(pipeline.blocks, Holder::Frame, &Block::gives) > 0;
        std::vector<const BlockType *> types = offeredTypes(pipeline.api);
        std::erase_if(types, [&](const BlockType *type) {
            return type->isAboutFrames() != usesFrames || type->isQuery() ||
                   (usesFrames && !type->isSource() && type->yieldsRdd() && type->gives != type->on.front());
        });
        return *types[below(types.size())];
    }

    Edit changeArgument(int block, const BlockType &type) {
        const int parameter = below(type.parameters.size() + 1) - 1;
        if (parameter < 0 || type.parameters[parameter].namesInput()) {
            return {.refusal = "nothing to set"};
        }
        const std::vector<std::string> values = {
            "",     "3", "1 9", "false", "lambda ü: (ü,\n ')')", "a\"b\n\\", "1), (2", "{ ü => (ü,\n ')') }",
            "_ + _"};
        const Parameter::Kind kind = type.parameters[parameter].kind;
        const bool isCode = kind == Parameter::Kind::Function || kind == Parameter::Kind::Value;
        return setArgument(pipeline, block, parameter,
                           {.value = values[below(values.size())], .isCode = isCode});
    }

    int below(std::size_t limit) { return static_cast<int>(random() % limit); }

    const Pipeline &pipeline;
    std::mt19937 &random;
};

int callCount(const Pipeline &pipeline) {
    return static_cast<int>(std::ranges::count(pipeline.blocks, Block::Kind::Call, &Block::kind));
}

void editAtRandom(const std::string &start, SourceLanguage language, unsigned seed, int &made) {
    std::mt19937 random(seed);
    EditedProgram program(start, language);
    const auto untouched = bystanders(*program.pipeline.program);
    std::vector<std::pair<std::string, std::vector<TextEdit>>> history;
    for (int step = 0; step < 25; ++step) {
        const auto [edit, change] = RandomEditor(program.pipeline, random).next();
        SCOPED_TRACE("seed " + std::to_string(seed) + ", before:\n" + program.text);
        if (!edit) {
            ASSERT_TRUE(edit.edits.empty());
            // Taking out Scalding's `group` does disconnect the blocks that work per key.
            const bool mayDisconnect = program.pipeline.api == Api::Scalding;
            ASSERT_THAT(edit.refusal,
                        testing::Not(testing::HasSubstr(mayDisconnect ? "no longer parse" : "no longer")));
            continue;
        }
        ++made;
        std::string edited = program.text;
        history.emplace_back(program.text, applyEdits(edited, edit.edits));
        const int callsBefore = callCount(program.pipeline);
        program.apply(edit);
        ASSERT_EQ(callCount(program.pipeline), callsBefore + change) << edited;
        // Such a block would stand for a chain that has lost its source.
        ASSERT_EQ(std::ranges::count(program.pipeline.blocks, Block::Kind::Given, &Block::kind), 0) << edited;
        ASSERT_EQ(bystanders(*program.pipeline.program), untouched) << edited;
        ASSERT_EQ(edited.starts_with("\xEF\xBB\xBF"), start.starts_with("\xEF\xBB\xBF")) << edited;
        const auto carriageReturns = std::ranges::count(edited, '\r');
        ASSERT_EQ(carriageReturns,
                  start.find('\r') == std::string::npos ? 0 : std::ranges::count(edited, '\n'));
    }
    for (; !history.empty(); history.pop_back()) {
        applyEdits(program.text, history.back().second);
        ASSERT_EQ(program.text, history.back().first);
    }
}

} // namespace

class RandomEdits : public testing::TestWithParam<int> {};

TEST_P(RandomEdits, KeepTheProgramParsingLeaveOtherTextAloneAndUndo) {
    const std::string starts[] = {plainStart,
                                  framedStart,
                                  crampedStart,
                                  withCrLf(plainStart),
                                  withCrLf(framedStart),
                                  "\xEF\xBB\xBF" + crampedStart,
                                  newProgramText(),
                                  pythonFrames,
                                  withCrLf(pythonFrames),
                                  scalaFrames,
                                  scalaScript,
                                  scalaApplication,
                                  scalaInfix,
                                  scaldingScript,
                                  withCrLf(scalaScript),
                                  "\xEF\xBB\xBF" + withCrLf(scalaApplication),
                                  newProgramText(SourceLanguage::Scala)};
    const SourceLanguage language = GetParam() < 9 ? SourceLanguage::Python : SourceLanguage::Scala;
    constexpr unsigned seeds = 25;
    int made = 0;
    for (unsigned seed = 0; seed < seeds && !HasFailure(); ++seed) {
        editAtRandom(starts[GetParam()], language, seed + 1000 * GetParam(), made);
    }
    EXPECT_GT(made, seeds);
}

INSTANTIATE_TEST_SUITE_P(Programs, RandomEdits, testing::Range(0, 17));

} // namespace stagelight::pipeline
