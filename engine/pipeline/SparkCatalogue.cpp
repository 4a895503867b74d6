#include "engine/pipeline/CatalogueParts.h"
#include "engine/pipeline/UrlSource.h"

namespace stagelight::pipeline {
namespace {

constexpr Parameter direction{Parameter::Kind::Direction, "Direction", "ascending", "", "true"};
constexpr Parameter newPartitions{Parameter::Kind::Partitions, "Partitions", "numPartitions", "2"};
constexpr Parameter randomSeed{Parameter::Kind::Count, "Seed", "seed", "1", "new each run"};
constexpr Parameter zeroValue{Parameter::Kind::Value, "Start from", "zeroValue", "0"};
constexpr JobNote sortNote{"starts jobs to sample its keys",
                           "Although it is a transformation, it starts two jobs, which count and sample its "
                           "keys so that it can choose the range of each partition."};
constexpr JobNote scalaSortNote{"starts a job to sample its keys",
                                "Although it is a transformation, it starts a job, which samples its keys so "
                                "that it can choose the range of each partition."};
constexpr JobNote indexNote{
    "starts a job to count partitions",
    "Although it is a transformation, it starts a job, which counts each partition to "
    "learn where its numbers begin."};

/// Writes down the blocks of the RDD API. Where two spellings are given, Python's comes first.
class RddCatalogue {
public:
    explicit RddCatalogue(SourceLanguage language) : isScala(language == SourceLanguage::Scala) {
        addSources();
        addRecipes();
        addNarrow();
        addWide();
        addActions();
        addOthers();
    }

    std::vector<BlockType> types;

private:
    using Category = BlockType::Category;
    using Kind = Parameter::Kind;
    using Parameters = std::vector<Parameter>;
    using Code = std::string_view;

    Code either(Code python, Code scala) const { return isScala ? scala : python; }

    Parameter function(Code python, Code scala, Code keyword = "f",
                       std::string_view label = "Function") const {
        return {Kind::Function, label, keyword, either(python, scala)};
    }
    Parameter addition(Code keyword, std::string_view label = "Function") const {
        return function("lambda a, b: a + b", "_ + _", keyword, label);
    }
    Parameter length() const { return function("lambda x: len(str(x))", "x => x.toString.length"); }
    /// Scala takes it in a second argument list.
    Parameter later(Parameter parameter) const {
        parameter.list = isScala ? 1 : 0;
        return parameter;
    }
    Parameter replacement() const {
        return {Kind::Flag, "With replacement", "withReplacement", either("False", "false")};
    }
    static Parameter partitions(std::string_view unset = "as the input", Code keyword = "numPartitions") {
        return {Kind::Partitions, "Partitions", keyword, "", unset};
    }
    static Parameter value(std::string_view label, Code keyword, Code initial) {
        return {Kind::Value, label, keyword, initial};
    }
    static Parameter partitioner() {
        return value("Partitioner", "partitioner", "new org.apache.spark.HashPartitioner(2)");
    }
    static Parameter howMany(Code initial) { return {Kind::Count, "How many", "num", initial}; }

    /// The types that are added next are of this kind.
    void startGroup(Category category, Holder on, Holder gives) {
        model = {.api = isScala ? Api::ScalaSpark : Api::PySpark,
                 .category = category,
                 .on = {on},
                 .gives = gives,
                 .shuffles = category == Category::Wide};
    }

    /// Adds an operation under its own name.
    BlockType &add(Code name, Parameters parameters, Code resultName, std::string_view gloss = {}) {
        BlockType &type = types.emplace_back(model);
        type.title = type.operation = name;
        type.parameters = std::move(parameters);
        type.resultName = resultName;
        type.gloss = gloss;
        return type;
    }

    BlockType &addTitled(std::string_view title, Code operation, Parameters parameters, Code resultName,
                         std::string_view purpose = {}) {
        BlockType &type = add(operation, std::move(parameters), resultName);
        type.title = title;
        type.purpose = purpose;
        return type;
    }

    void addSources() {
        startGroup(Category::Read, Holder::Context, Holder::Rdd);
        const Parameter slices = partitions("one per core", "numSlices");
        const Parameter splits{Kind::Partitions, "Fewest partitions", "minPartitions", "", "up to 2"};
        const Code items = either("c", "seq");
        const Code lines = either("[\n    \"row row row your boat\",\n    \"gently down the stream\",\n"
                                  "    \"merrily merrily merrily merrily\",\n    \"life is but a dream\",\n]",
                                  scalaLines);
        const Parameter pairs =
            value("Collection", items,
                  either(R"([("a", 1), ("b", 2), ("a", 3)])", R"(Seq(("a", 1), ("b", 2), ("a", 3)))"));
        addTitled("Text file", "textFile",
                  {{Kind::Path, "File", either("name", "path"), R"("input.txt")"}, splits}, "lines");
        addTitled(urlTitle, "parallelize", {urlParameter(apiLanguage(model.api)), slices}, "lines",
                  "Downloads a text, once you agree, and makes a record of each line.");
        addTitled("Typed lines", "parallelize", {{Kind::Lines, "Lines", items, lines}, slices}, "lines",
                  "Makes a record of each line that you type.");
        addTitled("Numbers", "parallelize",
                  {{Kind::Range, "Numbers", items, either("range(1, 21)", "1 to 20")}, slices}, "numbers",
                  "Makes a record of each whole number from the first to the last.");
        add("parallelize", {pairs, slices}, "records");
        add("wholeTextFiles", {{Kind::Path, "Files", "path", R"("*.txt")"}, splits}, "files");
        add("range", {value("Start", "start", "0"), value("End", "end", "20")}, "numbers");
        add("emptyRDD", {}, "nothing").withoutArguments = either("()", "[Int]");
        if (isScala) {
            add("makeRDD", {pairs, slices}, "records");
        }
    }

    void addRecipes() {
        startGroup(Category::Recipe, Holder::Rdd, Holder::Rdd);
        const auto inScalaAlso = [&](std::vector<Code> functions) {
            types.back().alsoWritten = isScala ? std::move(functions) : std::vector<Code>();
        };
        addTitled("Split into words", "flatMap",
                  {function("lambda line: line.split()", R"(_.split("\\s+"))")}, "words",
                  "Cuts each line at its spaces, so that every word is a record.");
        inScalaAlso({R"(_.split(" "))", R"(_.split(" +"))", "_.split(' ')"});
        addTitled("Split into sentences", "flatMap",
                  {function(R"(lambda line: [s.strip() for s in line.split(".") if s.strip()])",
                            R"(_.split("\\.").map(_.trim).filter(_.nonEmpty))")},
                  "sentences",
                  "Cuts each line at its full stops, trims the pieces and drops the empty ones.");
        addTitled("Lower case", "map", {function("lambda text: text.lower()", "_.toLowerCase")}, "lowered",
                  "Turns capitals into small letters, so that The and the are one word.");
        inScalaAlso({"_.toLowerCase()"});
        addTitled(
            "Drop stop words", "filter",
            {function(R"(lambda word: word not in {"a", "an", "and", "in", "is", "of", "the", "to"})",
                      R"(word => !Set("a", "an", "and", "in", "is", "of", "the", "to").contains(word))")},
            "kept", "Leaves out words that are too common to be of interest.");
        addTitled("Pair with 1", "map", {function("lambda word: (word, 1)", "word => (word, 1)")}, "pairs",
                  "Makes each record the key of a pair whose value is 1, ready for counting.");
        inScalaAlso({"_ -> 1"});
        addTitled("Sum per key", "reduceByKey", {addition("func"), partitions()}, "counts").shuffles = true;
        addTitled("Swap key and value", "map", {function("lambda pair: (pair[1], pair[0])", "_.swap")},
                  "swapped", "Turns each pair around, for instance to sort by its count.");
        inScalaAlso({"pair => (pair._2, pair._1)", "{ case (a, b) => (b, a) }"});
        BlockType &sort = addTitled("Sort by key", "sortByKey", {direction, partitions()}, "ranked");
        sort.shuffles = true;
        sort.jobNote = sorting();
    }

    JobNote sorting() const { return isScala ? scalaSortNote : sortNote; }

    void addNarrow() {
        startGroup(Category::Narrow, Holder::Rdd, Holder::Rdd);
        add("map", {function("lambda x: x", "x => x")}, "mapped");
        add("flatMap", {function("lambda x: [x, x]", "x => Seq(x, x)")}, "pieces");
        add("filter", {function("lambda x: len(str(x)) > 1", "x => x.toString.length > 1")}, "kept");
        add("mapValues", {function("lambda value: value", "value => value")}, "mapped");
        add("flatMapValues", {function("lambda value: [value, value]", "value => Seq(value, value)")},
            "pieces");
        add("mapPartitions",
            {function("lambda records: [len(list(records))]", "records => Iterator(records.size)")},
            "mapped");
        add("mapPartitionsWithIndex",
            {function("lambda index, records: [(index, x) for x in records]",
                      "(index, records) => records.map(x => (index, x))")},
            "placed");
        add("keyBy", {length()}, "keyed");
        add("keys", {}, "keys", "the first of each pair").withoutArguments = either("()", "");
        add("values", {}, "values", "the second of each pair").withoutArguments = either("()", "");
        add("glom", {}, "partitions", either("each partition as a list", "each partition as an array"));
        add("union", {secondRdd}, "both", "one after the other");
        if (isScala) {
            add("++", {secondRdd}, "both", "one after the other");
            addTitled("Keep matches", "collect", {function("", "{ case x if x.toString.length > 1 => x }")},
                      "matched",
                      "Keeps and changes the records that match a case. Unlike collect(), it starts no job.");
        }
        addTitled("Union of many", "union", {value("RDDs", "rdds", either("[{0}, {0}]", "Seq({0}, {0})"))},
                  "united")
            .on = {Holder::Context};
        add("zip", {secondRdd}, "zipped", "side by side");
        add("cartesian", {secondRdd}, "combinations", "each with each");
        add("zipWithIndex", {}, "numbered", "numbers the records").jobNote = indexNote;
        add("zipWithUniqueId", {}, "numbered", "an id for each record");
        add("sample", {replacement(), value("Fraction", "fraction", "0.5"), randomSeed}, "sampled");
        add("sampleByKey",
            {replacement(),
             value("Fraction per key", "fractions",
                   either(R"({"a": 0.5, "b": 1.0})", R"(Map("a" -> 0.5, "b" -> 1.0))")),
             randomSeed},
            "sampled");
        add("randomSplit", {value("Weights", "weights", either("[0.8, 0.2]", "Array(0.8, 0.2)")), randomSeed},
            "part")
            .gives = Holder::Parts;
        add("coalesce", {newPartitions, {Kind::Flag, "Shuffle", "shuffle", "", "false"}}, "merged");
        model.givesItsInput = true;
        add("cache", {}, "cached", "kept once computed");
        add("persist",
            {{Kind::Value, "Storage level", either("storageLevel", "newLevel"), "", "memory only"}}, "cached",
            "kept once computed");
        add("unpersist", {}, "released", "no longer kept");
        add("setName", {{Kind::Text, "Name", "name", R"("records")"}}, "named");
    }

    void addWide() {
        startGroup(Category::Wide, Holder::Rdd, Holder::Rdd);
        const Parameter ofBoth = partitions("from the inputs");
        if (isScala) {
            addTitled("Reduce with a partitioner", "reduceByKey", {partitioner(), addition("func")},
                      "reduced");
        }
        add("reduceByKey",
            {function("lambda a, b: max(a, b)", "(a, b) => math.max(a, b)", "func"), partitions()},
            "reduced");
        add("groupByKey", {partitions()}, "groups", "all values of each key");
        add("groupBy", {length(), partitions()}, "groups");
        add("sortByKey", {direction, partitions()}, "ranked").jobNote = sorting();
        add("sortBy", {function("lambda x: x", "x => x", either("keyfunc", "f")), direction, partitions()},
            "ranked")
            .jobNote = sorting();
        add("distinct", {partitions()}, "unique", "each record once");
        add("join", {secondRdd, ofBoth}, "joined", "keys on both sides");
        add("leftOuterJoin", {secondRdd, ofBoth}, "joined", "every key of the first");
        add("rightOuterJoin", {secondRdd, ofBoth}, "joined", "every key of the second");
        add("fullOuterJoin", {secondRdd, ofBoth}, "joined", "every key of either");
        add("cogroup", {secondRdd, ofBoth}, "groups", "both sides of each key");
        add("groupWith", {secondRdd}, "groups", "all sides of each key");
        add("intersection", {secondRdd}, "common", "records on both sides");
        add("subtract", {secondRdd, ofBoth}, "rest", "records only in the first");
        add("subtractByKey", {secondRdd, ofBoth}, "rest", "keys only in the first");
        add("foldByKey", {zeroValue, later(addition("func")), partitions()}, "folded");
        add("aggregateByKey",
            {zeroValue,
             later(function("lambda count, value: count + 1", "(count, value) => count + 1",
                            either("seqFunc", "seqOp"), "Add a value")),
             later(addition(either("combFunc", "combOp"), "Merge two results")), partitions()},
            "totals");
        add("combineByKey",
            {function("lambda value: [value]", "(value: Any) => List(value)", "createCombiner",
                      "Start from a value"),
             function("lambda found, value: found + [value]",
                      "(found: List[Any], value: Any) => found :+ value", "mergeValue", "Add a value"),
             function("lambda a, b: a + b", "(a: List[Any], b: List[Any]) => a ++ b", "mergeCombiners",
                      "Merge two results"),
             partitions()},
            "combined");
        add("partitionBy", {isScala ? partitioner() : newPartitions}, "placed");
        add("repartition", {newPartitions}, "spread");
        add("repartitionAndSortWithinPartitions", {isScala ? partitioner() : newPartitions}, "placed");
    }

    void addActions() {
        startGroup(Category::Action, Holder::Rdd, Holder::Nothing);
        model.showing = either("print({})", "println({})");
        const auto action = [&](Code name, Parameters parameters,
                                std::string_view gloss = {}) -> BlockType & {
            return add(name, std::move(parameters), "result", gloss);
        };
        // Scala's arrays do not print their items.
        const Code asArray = either("print({})", "{}.foreach(println)");
        const auto ordered = [&](Parameters parameters) {
            if (!isScala) {
                parameters.push_back({Kind::Function, "Order by", "key", "", "the record itself"});
            }
            return parameters;
        };
        const Parameters aggregation = {
            zeroValue,
            later(function("lambda count, x: count + 1", "(count, x) => count + 1", "seqOp", "Add a record")),
            later(addition("combOp", "Merge two results"))};
        action("collect", {}, "every record").showing = asArray;
        action("take", {howMany("10")}).showing = asArray;
        action("count", {}, "how many records");
        action("reduce", {addition("f")});
        action("first", {}, "the first record");
        action("top", ordered({howMany("5")})).showing = asArray;
        action("takeOrdered", ordered({howMany("5")})).showing = asArray;
        action("takeSample", {replacement(), howMany("5"), randomSeed}).showing = asArray;
        action("countByValue", {}, "how many of each record");
        action("countByKey", {}, "how many of each key");
        action("collectAsMap", {}, either("the pairs as a dict", "the pairs as a Map"));
        BlockType &iterator = action("toLocalIterator", {}, "a partition at a time");
        iterator.showing = either("print(list({}))", asArray);
        iterator.withoutArguments = either("()", "");
        action("lookup", {value("Key", "key", R"("the")")});
        action("fold", {zeroValue, later(addition("op"))});
        action("aggregate", aggregation);
        action("treeReduce", {addition("f")});
        action("treeAggregate", aggregation);
        action("reduceByKeyLocally", {addition("func")});
        action("sum", {}, "the total");
        action("mean", {}, "the average");
        action("min", ordered({}), "the least record");
        action("max", ordered({}), "the greatest record");
        action("stats", {}, "count, mean and spread");
        action("stdev", {}, "standard deviation");
        action("variance", {}, "of all the numbers");
        action("sampleStdev", {}, "estimated from a sample");
        action("sampleVariance", {}, "estimated from a sample");
        action("histogram", {value("Buckets", "buckets", "4")}).showing =
            either("print({})", "println({}._2.toList)");
        action("isEmpty", {}, "whether there are no records");
        action("foreach", {function("lambda x: print(x)", "x => println(x)")}).showing = {};
        action("foreachPartition",
               {function("lambda records: print(list(records))", "records => println(records.toList)")})
            .showing = {};
        action("saveAsTextFile", {{Kind::Text, "New folder", "path", R"("output")"}}).showing = {};
    }

    void addOthers() {
        model.category = Category::Inspect;
        model.withoutArguments = either("()", "");
        add("toDebugString", {}, "lineage", "the lineage as text").showing =
            either("print({}.decode())", "println({})");
        add("getNumPartitions", {}, "result", "how many partitions");

        startGroup(Category::Shared, Holder::Context, Holder::Nothing);
        add("broadcast",
            {value("Value", "value", either(R"({"a": 1, "b": 2})", R"(Map("a" -> 1, "b" -> 2))"))}, "table");
        if (!isScala) {
            add("accumulator", {value("Start from", "value", "0")}, "tally");
            return;
        }
        const Parameter name{Kind::Text, "Name", "name", R"("tally")"};
        add("longAccumulator", {name}, "tally", "a total that tasks add to");
        add("doubleAccumulator", {name}, "tally", "a total that tasks add to");
        add("collectionAccumulator", {}, "gathered", "a list that tasks add to").withoutArguments =
            "[String]";
    }

    const bool isScala;
    BlockType model;
};

} // namespace

std::vector<BlockType> sparkTypes(SourceLanguage language) {
    return RddCatalogue(language).types;
}

} // namespace stagelight::pipeline
