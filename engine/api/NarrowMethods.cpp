// The transformations that keep each record in its partition.

#include "engine/api/SparkMethods.h"
#include "engine/eval/Function.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Sampling.h"
#include "engine/value/Dict.h"

#include <algorithm>
#include <numeric>

namespace stagelight {
namespace {

Value withFunction(SparkCall &c, Pipe pipe, bool keepsPartitioner) {
    return c.piped(std::move(pipe), {.captured = {c.function("f")}, .keepsPartitioner = keepsPartitioner});
}

Value callMap(SparkCall &c) {
    const Value function = c.function("f");
    Operation &op = c.transformation();
    op.traced().swapsPairs = function.tryAs<Function>() && function.as<Function>().swapsPairs();
    return c.made(op.pipe(c.rdd(), pipes::map(),
                          {.captured = {function}, .keepsPartitioner = c.flag("preservesPartitioning")}));
}

Value callMapPartitionsWithIndex(SparkCall &c) {
    return withFunction(c, pipes::mapPartitions(c.dialect.smallInteger, c.dialect.wrapIterator),
                        c.flag("preservesPartitioning"));
}

Value callUnion(SparkCall &c) {
    const RddPtr other = c.rdd("other");
    return c.made(operations::unite(c.transformation(), {c.rdd(), other}));
}

operations::SampleRule sampleRule(const SparkCall &c, double fraction) {
    const bool withReplacement = c.flag("withReplacement");
    if (!(fraction >= 0) || (!c.isPython() && !withReplacement && fraction > 1 + 1e-6)) {
        fail(c.isPython() ? "ValueError" : "IllegalArgumentException", "Fraction must be nonnegative.",
             "The fraction is each record's chance of being kept, from 0 to 1.");
    }
    return {.withReplacement = withReplacement, .fraction = fraction, .seed = c.seed()};
}

Value callSampleByKey(SparkCall &c) {
    const Value fractions = c.raw("fractions");
    const auto isFraction = [](const KeyTable::Entry &entry) {
        return entry.value.isNumber() && entry.value.asNumber() >= 0;
    };
    if (!fractions.is(Kind::Dict) || !std::ranges::all_of(fractions.as<Dict>().table(), isFraction)) {
        fail("TypeError", "sampleByKey needs a dictionary from each key to a fraction that is not negative");
    }
    const operations::SampleRule rule = sampleRule(c, 0);
    return c.made(operations::sampleByKey(c.transformation(), c.rdd(), rule, fractions));
}

Value callRandomSplit(SparkCall &c) {
    std::vector<double> weights;
    for (const Value &weight : c.items("weights")) {
        weights.push_back(weight.isNumber() ? weight.asNumber() : -1);
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!(total > 0) || std::ranges::min(weights) < 0) {
        fail(c.isPython() ? "ValueError" : "IllegalArgumentException",
             "Weights must be nonnegative, and their sum positive");
    }
    const std::int64_t seed = c.seed();
    std::vector<Value> parts;
    double low = 0;
    for (const double weight : weights) {
        const double high = low + weight / total;
        parts.push_back(c.made(
            operations::sampleBetween(c.transformation(), c.rdd(), std::exchange(low, high), high, seed)));
    }
    return c.array(std::move(parts));
}

} // namespace

MethodTable narrowMethods() {
    constexpr const char *same = SparkMethod::same;
    return {
        {"map", "f, preservesPartitioning?", "f", "Turns each record into one other, with a function.",
         "sc.parallelize([1, 2, 3]).map(lambda n: n * n)", callMap},
        {"flatMap", "f, preservesPartitioning?", "f",
         "Turns each record into any number of records, with a function that returns a list.",
         "sc.parallelize(['to be', 'or not']).flatMap(lambda line: line.split())",
         [](SparkCall &c) { return withFunction(c, pipes::flatMap(), c.flag("preservesPartitioning")); }},
        {"filter", "f", same, "Keeps the records that pass a test, without a shuffle.",
         "sc.parallelize([3, 8, 5]).filter(lambda n: n > 4)",
         [](SparkCall &c) { return withFunction(c, pipes::filter(), true); }},
        {"mapValues", "f", same,
         "Changes the value of each pair. Keys stay where they are, so a partitioner is kept.",
         "sc.parallelize([('a', 1)]).mapValues(lambda n: n + 1)",
         [](SparkCall &c) { return withFunction(c, pipes::mapValues(c.dialect.item), true); }},
        {"flatMapValues", "f", same,
         "Turns the value of each pair into any number of values, each with the same key.",
         "sc.parallelize([('a', 'x y')]).flatMapValues(str.split)",
         [](SparkCall &c) { return withFunction(c, pipes::flatMapValues(c.dialect.item), true); }},
        {"keyBy", "f", same, "Makes a pair of each record, with a key worked out from it.",
         "sc.parallelize(['oak', 'rowan']).keyBy(len)",
         [](SparkCall &c) { return withFunction(c, pipes::keyBy(), false); }},
        {"keys", "", same, "Keeps only the key of each pair.", "sc.parallelize([('a', 1)]).keys()",
         [](SparkCall &c) { return c.piped(pipes::pairPart(0, c.dialect.item)); }},
        {"values", "", same, "Keeps only the value of each pair.", "sc.parallelize([('a', 1)]).values()",
         [](SparkCall &c) { return c.piped(pipes::pairPart(1, c.dialect.item)); }},
        {"glom", "", same, "Gathers each partition into one list, which shows where the records are.",
         "sc.parallelize(range(6), 3).glom()",
         [](SparkCall &c) { return c.piped(pipes::glom(c.dialect.arrayType)); }},
        {"mapPartitions", "f, preservesPartitioning?", same,
         "Calls a function once per partition, with an iterator over its records.",
         "sc.parallelize(range(6), 3).mapPartitions(lambda part: [sum(part)])",
         [](SparkCall &c) {
             return withFunction(c, pipes::mapPartitions(nullptr, c.dialect.wrapIterator),
                                 c.flag("preservesPartitioning"));
         }},
        {"mapPartitionsWithIndex", "f, preservesPartitioning?", same,
         "Calls a function once per partition, with its number and an iterator over its records.",
         "sc.parallelize(range(6), 3).mapPartitionsWithIndex(lambda index, part: [(index, list(part))])",
         callMapPartitionsWithIndex},
        {"mapPartitionsWithSplit", "f, preservesPartitioning?", nullptr,
         "An older name for mapPartitionsWithIndex.",
         "sc.parallelize(range(6), 3).mapPartitionsWithSplit(lambda index, part: [index])",
         callMapPartitionsWithIndex},
        {"union", "other", same,
         "Puts two RDDs' partitions side by side. Duplicates stay, and nothing is shuffled.",
         "sc.parallelize([1, 2]).union(sc.parallelize([2, 3]))", callUnion},
        {"__add__", "other", nullptr, "The same as union.", "sc.parallelize([1]) + sc.parallelize([2])",
         callUnion},
        {"++", nullptr, "other", "The same as union.", "", callUnion},
        {"cartesian", "other", same, "Pairs every record with every record of another RDD.",
         "sc.parallelize('ab').cartesian(sc.parallelize([1, 2]))",
         [](SparkCall &c) {
             return c.made(operations::cartesian(c.transformation(), c.rdd(), c.rdd("other")));
         }},
        {"zip", "other", same, "Pairs records by position with those of an RDD that is cut in the same way.",
         "sc.parallelize('ab', 2).zip(sc.parallelize([1, 2], 2))",
         [](SparkCall &c) { return c.made(operations::zip(c.transformation(), c.rdd(), c.rdd("other"))); }},
        {"zipWithIndex", "", same,
         "Numbers the records from 0. It counts the partitions at once, in a job of its own.",
         "sc.parallelize('abc', 2).zipWithIndex()",
         [](SparkCall &c) { return c.made(operations::zipWithIndex(c.transformation(), c.rdd())); }},
        {"zipWithUniqueId", "", same, "Gives each record a number of its own, with gaps, and needs no job.",
         "sc.parallelize('abc', 2).zipWithUniqueId()",
         [](SparkCall &c) {
             return c.piped(
                 pipes::numbered([](int partition) { return partition; }, c.rdd()->partitionCount()));
         }},
        {"sample", "withReplacement, fraction, seed?", same,
         "Keeps each record by chance. The same seed gives the same sample.",
         "sc.parallelize(range(20)).sample(False, 0.3, 42)",
         [](SparkCall &c) {
             return c.made(
                 operations::sample(c.transformation(), c.rdd(), sampleRule(c, c.number("fraction"))));
         }},
        {"sampleByKey", "withReplacement, fractions, seed?", same,
         "Keeps each pair by a chance that depends on its key.",
         "sc.parallelize([('a', 1), ('b', 2)]).sampleByKey(False, {'a': 1.0, 'b': 0.5}, 7)", callSampleByKey},
        {"randomSplit", "weights, seed?", same,
         "Deals the records at random into several RDDs, in proportion to the weights.",
         "sc.parallelize(range(20)).randomSplit([0.8, 0.2], 11)", callRandomSplit},
    };
}

} // namespace stagelight
