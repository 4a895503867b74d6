#include "engine/pipeline/Catalogue.h"

namespace stagelight::pipeline {
namespace {

using Category = BlockType::Category;
using Parameters = std::vector<Parameter>;
using Types = std::vector<BlockType>;

Parameter function(std::string_view initial, std::string_view keyword = "f",
                   std::string_view label = "Function") {
    return {Parameter::Kind::Function, label, keyword, initial};
}

Parameter partitions(std::string_view unset = "as the input", std::string_view keyword = "numPartitions") {
    return {Parameter::Kind::Partitions, "Partitions", keyword, "", unset};
}

Parameter value(std::string_view label, std::string_view keyword, std::string_view initial) {
    return {Parameter::Kind::Value, label, keyword, initial};
}

Parameter howMany(std::string_view initial) {
    return {Parameter::Kind::Count, "How many", "num", initial};
}

constexpr std::string_view addition = "lambda a, b: a + b";
constexpr Parameter otherRdd{Parameter::Kind::Rdd, "Second input", "other"};
constexpr Parameter direction{Parameter::Kind::Direction, "Direction", "ascending", "", "true"};
constexpr Parameter newPartitions{Parameter::Kind::Partitions, "Partitions", "numPartitions", "2"};
constexpr Parameter replacement{Parameter::Kind::Flag, "With replacement", "withReplacement", "False"};
constexpr Parameter randomSeed{Parameter::Kind::Count, "Seed", "seed", "1", "new each run"};
constexpr Parameter orderKey{Parameter::Kind::Function, "Order by", "key", "", "the record itself"};
constexpr Parameter zero{Parameter::Kind::Value, "Start from", "zeroValue", "0"};
constexpr JobNote sortNote{"starts jobs to sample its keys",
                           "Although it is a transformation, it starts two jobs, which count and sample its "
                           "keys so that it can choose the range of each partition."};
constexpr JobNote indexNote{
    "starts a job to count partitions",
    "Although it is a transformation, it starts a job, which counts each partition to "
    "learn where its numbers begin."};

void addSources(Types &types) {
    const auto add = [&](std::string_view title, std::string_view operation, Parameters parameters,
                         std::string_view resultName, std::string_view purpose = {}) {
        types.push_back({.category = Category::Read,
                         .title = title,
                         .operation = operation,
                         .parameters = std::move(parameters),
                         .resultName = resultName,
                         .purpose = purpose});
    };
    const Parameter slices = partitions("one per core", "numSlices");
    const Parameter splits{Parameter::Kind::Partitions, "Fewest partitions", "minPartitions", "", "up to 2"};
    add("Text file", "textFile", {{Parameter::Kind::Path, "File", "name", R"("input.txt")"}, splits},
        "lines");
    add("Typed lines", "parallelize",
        {{Parameter::Kind::Lines, "Lines", "c",
          "[\n    \"row row row your boat\",\n    \"gently down the stream\",\n"
          "    \"merrily merrily merrily merrily\",\n    \"life is but a dream\",\n]"},
         slices},
        "lines", "Makes a record of each line that you type.");
    add("Numbers", "parallelize", {{Parameter::Kind::Range, "Numbers", "c", "range(1, 21)"}, slices},
        "numbers", "Makes a record of each whole number from the first to the last.");
    add("parallelize", "parallelize", {value("Collection", "c", R"([("a", 1), ("b", 2), ("a", 3)])"), slices},
        "records");
    add("wholeTextFiles", "wholeTextFiles", {{Parameter::Kind::Path, "Files", "path", R"("*.txt")"}, splits},
        "files");
    add("range", "range", {value("Start", "start", "0"), value("End", "end", "20")}, "numbers");
    add("emptyRDD", "emptyRDD", {}, "nothing");
}

void addRecipes(Types &types) {
    const auto add = [&](std::string_view title, std::string_view operation, Parameters parameters,
                         std::string_view resultName, std::string_view purpose) -> BlockType & {
        return types.emplace_back(BlockType{.category = Category::Recipe,
                                            .title = title,
                                            .operation = operation,
                                            .parameters = std::move(parameters),
                                            .resultName = resultName,
                                            .purpose = purpose});
    };
    add("Split into words", "flatMap", {function("lambda line: line.split()")}, "words",
        "Cuts each line at its spaces, so that every word is a record.");
    add("Split into sentences", "flatMap",
        {function(R"(lambda line: [s.strip() for s in line.split(".") if s.strip()])")}, "sentences",
        "Cuts each line at its full stops, trims the pieces and drops the empty ones.");
    add("Lower case", "map", {function("lambda text: text.lower()")}, "lowered",
        "Turns capitals into small letters, so that The and the are one word.");
    add("Drop stop words", "filter",
        {function(R"(lambda word: word not in {"a", "an", "and", "in", "is", "of", "the", "to"})")}, "kept",
        "Leaves out words that are too common to be of interest.");
    add("Pair with 1", "map", {function("lambda word: (word, 1)")}, "pairs",
        "Makes each record the key of a pair whose value is 1, ready for counting.");
    add("Sum per key", "reduceByKey", {function(addition, "func"), partitions()}, "counts", "").shuffles =
        true;
    add("Swap key and value", "map", {function("lambda pair: (pair[1], pair[0])")}, "swapped",
        "Turns each pair around, for instance to sort by its count.");
    BlockType &sort = add("Sort by key", "sortByKey", {direction, partitions()}, "ranked", "");
    sort.shuffles = true;
    sort.jobNote = sortNote;
}

/// Adds an operation under its own name.
BlockType &addOperation(Types &types, Category category, std::string_view name, Parameters parameters,
                        std::string_view resultName, std::string_view gloss) {
    return types.emplace_back(BlockType{.category = category,
                                        .title = name,
                                        .operation = name,
                                        .parameters = std::move(parameters),
                                        .resultName = resultName,
                                        .gloss = gloss,
                                        .shuffles = category == Category::Wide});
}

void addNarrow(Types &types) {
    const auto add = [&](std::string_view name, Parameters parameters, std::string_view resultName,
                         std::string_view gloss = {}) -> BlockType & {
        return addOperation(types, Category::Narrow, name, std::move(parameters), resultName, gloss);
    };
    add("map", {function("lambda x: x")}, "mapped");
    add("flatMap", {function("lambda x: [x, x]")}, "pieces");
    add("filter", {function("lambda x: len(str(x)) > 1")}, "kept");
    add("mapValues", {function("lambda value: value")}, "mapped");
    add("flatMapValues", {function("lambda value: [value, value]")}, "pieces");
    add("mapPartitions", {function("lambda records: [len(list(records))]")}, "mapped");
    add("mapPartitionsWithIndex", {function("lambda index, records: [(index, x) for x in records]")},
        "placed");
    add("keyBy", {function("lambda x: len(str(x))")}, "keyed");
    add("keys", {}, "keys", "the first of each pair");
    add("values", {}, "values", "the second of each pair");
    add("glom", {}, "partitions", "each partition as a list");
    add("union", {otherRdd}, "both", "one after the other");
    add("zip", {otherRdd}, "zipped", "side by side");
    add("cartesian", {otherRdd}, "combinations", "each with each");
    add("zipWithIndex", {}, "numbered", "numbers the records").jobNote = indexNote;
    add("zipWithUniqueId", {}, "numbered", "an id for each record");
    add("sample", {replacement, value("Fraction", "fraction", "0.5"), randomSeed}, "sampled");
    add("coalesce", {newPartitions, {Parameter::Kind::Flag, "Shuffle", "shuffle", "", "false"}}, "merged");
    add("cache", {}, "cached", "kept once computed");
    add("persist", {{Parameter::Kind::Value, "Storage level", "storageLevel", "", "memory only"}}, "cached",
        "kept once computed");
    add("unpersist", {}, "released", "no longer kept");
    add("setName", {{Parameter::Kind::Text, "Name", "name", R"("records")"}}, "named");
}

void addWide(Types &types) {
    const auto add = [&](std::string_view name, Parameters parameters, std::string_view resultName,
                         std::string_view gloss = {}) -> BlockType & {
        return addOperation(types, Category::Wide, name, std::move(parameters), resultName, gloss);
    };
    const Parameter ofBoth = partitions("from the inputs");
    add("reduceByKey", {function("lambda a, b: max(a, b)", "func"), partitions()}, "reduced");
    add("groupByKey", {partitions()}, "groups", "all values of each key");
    add("groupBy", {function("lambda x: len(str(x))"), partitions()}, "groups");
    add("sortByKey", {direction, partitions()}, "ranked").jobNote = sortNote;
    add("sortBy", {function("lambda x: x", "keyfunc"), direction, partitions()}, "ranked").jobNote = sortNote;
    add("distinct", {partitions()}, "unique", "each record once");
    add("join", {otherRdd, ofBoth}, "joined", "keys on both sides");
    add("leftOuterJoin", {otherRdd, ofBoth}, "joined", "every key of the first");
    add("rightOuterJoin", {otherRdd, ofBoth}, "joined", "every key of the second");
    add("fullOuterJoin", {otherRdd, ofBoth}, "joined", "every key of either");
    add("cogroup", {otherRdd, ofBoth}, "groups", "both sides of each key");
    add("groupWith", {otherRdd}, "groups", "all sides of each key");
    add("intersection", {otherRdd}, "common", "records on both sides");
    add("subtract", {otherRdd, ofBoth}, "rest", "records only in the first");
    add("subtractByKey", {otherRdd, ofBoth}, "rest", "keys only in the first");
    add("foldByKey", {zero, function(addition, "func"), partitions()}, "folded");
    add("aggregateByKey",
        {zero, function("lambda count, value: count + 1", "seqFunc", "Add a value"),
         function(addition, "combFunc", "Merge two results"), partitions()},
        "totals");
    add("combineByKey",
        {function("lambda value: [value]", "createCombiner", "Start from a value"),
         function("lambda found, value: found + [value]", "mergeValue", "Add a value"),
         function(addition, "mergeCombiners", "Merge two results"), partitions()},
        "combined");
    add("partitionBy", {newPartitions}, "placed");
    add("repartition", {newPartitions}, "spread");
    add("repartitionAndSortWithinPartitions", {newPartitions}, "placed");
}

void addActions(Types &types) {
    const auto add = [&](std::string_view name, Parameters parameters,
                         std::string_view gloss = {}) -> BlockType & {
        return addOperation(types, Category::Action, name, std::move(parameters), "result", gloss);
    };
    const Parameters aggregation = {zero, function("lambda count, x: count + 1", "seqOp", "Add a record"),
                                    function(addition, "combOp", "Merge two results")};
    add("collect", {}, "every record");
    add("take", {howMany("10")});
    add("count", {}, "how many records");
    add("reduce", {function(addition)});
    add("first", {}, "the first record");
    add("top", {howMany("5"), orderKey});
    add("takeOrdered", {howMany("5"), orderKey});
    add("takeSample", {replacement, howMany("5"), randomSeed});
    add("countByValue", {}, "how many of each record");
    add("countByKey", {}, "how many of each key");
    add("collectAsMap", {}, "the pairs as a dict");
    add("lookup", {value("Key", "key", R"("the")")});
    add("fold", {zero, function(addition, "op")});
    add("aggregate", aggregation);
    add("treeReduce", {function(addition)});
    add("treeAggregate", aggregation);
    add("reduceByKeyLocally", {function(addition, "func")});
    add("sum", {}, "the total");
    add("mean", {}, "the average");
    add("min", {orderKey}, "the least record");
    add("max", {orderKey}, "the greatest record");
    add("stats", {}, "count, mean and spread");
    add("stdev", {}, "standard deviation");
    add("variance", {}, "of all the numbers");
    add("sampleStdev", {}, "estimated from a sample");
    add("sampleVariance", {}, "estimated from a sample");
    add("histogram", {value("Buckets", "buckets", "4")});
    add("isEmpty", {}, "whether there are no records");
    add("foreach", {function("lambda x: print(x)")}).printing = BlockType::Printing::Nothing;
    add("foreachPartition", {function("lambda records: print(list(records))")}).printing =
        BlockType::Printing::Nothing;
    add("saveAsTextFile", {{Parameter::Kind::Text, "New folder", "path", R"("output")"}}).printing =
        BlockType::Printing::Nothing;

    addOperation(types, Category::Inspect, "toDebugString", {}, "lineage", "the lineage as text").printing =
        BlockType::Printing::Bytes;
    addOperation(types, Category::Inspect, "getNumPartitions", {}, "result", "how many partitions");
}

} // namespace

const std::vector<BlockType> &catalogue() {
    static const Types all = [] {
        Types types;
        addSources(types);
        addRecipes(types);
        addNarrow(types);
        addWide(types);
        addActions(types);
        return types;
    }();
    return all;
}

} // namespace stagelight::pipeline
