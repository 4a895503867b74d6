// The transformations that may shuffle.

#include "engine/api/SparkMethods.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Shuffles.h"
#include "engine/operations/Sorts.h"

namespace stagelight {
namespace {

Value callReduceByKey(SparkCall &c) {
    // Scala also has reduceByKey(partitioner, func).
    const bool isSwapped = !c.isPython() && c.binding.asPartitioner(c.raw("func"));
    const Value merge = c.function(isSwapped ? "numPartitions" : "func");
    const Partitioner placement = isSwapped ? c.placement(c.raw("func")) : c.placement();
    return c.made(operations::combineByKey(c.transformation(), c.rdd(), {{}, merge, merge}, placement));
}

Value aggregateWith(SparkCall &c, std::string_view add, std::string_view merge) {
    return c.made(operations::aggregateByKey(c.transformation(), c.rdd(), c.raw("zeroValue"), c.function(add),
                                             c.function(merge), c.placement()));
}

Value callGroupBy(SparkCall &c) {
    const Value key = c.function("f");
    Operation &op = c.transformation();
    const Partitioner placement =
        c.isPython() ? c.placement() : operations::defaultPartitioner(op, {c.rdd()}, c.placement());
    return c.made(operations::groupByKey(
        op, op.pipe(c.rdd(), pipes::keyBy(), {.role = Role::Prepare, .captured = {key}}), placement));
}

Value callCogroup(SparkCall &c) {
    c.rdd("other");
    const bool endsInPlacement = !c.call.rest.empty() && !c.call.rest.back().tryAs<RddObject>();
    const Partitioner placement = endsInPlacement ? c.placement(c.call.rest.back()) : c.placement();
    return c.made(operations::cogroup(c.transformation(), c.inputs(), placement));
}

template <bool Left, bool Right>
Value callJoin(SparkCall &c) {
    return c.made(
        operations::join(c.transformation(), c.rdd(), c.rdd("other"), {Left, Right}, c.placement()));
}

template <auto Combine>
Value callWithOther(SparkCall &c) {
    return c.made(Combine(c.transformation(), c.rdd(), c.rdd("other"), c.placement()));
}

Value callCoalesce(SparkCall &c, bool shuffles) {
    if (c.isPython() && c.integer("numPartitions") < 1) {
        fail("ValueError", "Number of partitions must be positive.");
    }
    const int partitions = c.partitions("numPartitions");
    Operation &op = c.transformation();
    return c.made(shuffles ? operations::repartition(op, c.rdd(), partitions)
                           : operations::coalesce(op, c.rdd(), partitions));
}

} // namespace

MethodTable wideMethods() {
    constexpr const char *same = SparkMethod::same;
    constexpr const char *twoInputs = "other, numPartitions?";
    return {
        {"reduceByKey", "func, numPartitions?, partitionFunc?", "func, numPartitions?",
         "Merges the values of each key, first inside each partition, then across the shuffle.",
         "sc.parallelize([('a', 1), ('a', 2)]).reduceByKey(lambda a, b: a + b)", callReduceByKey},
        {"foldByKey", "zeroValue, func, numPartitions?, partitionFunc?", "zeroValue, numPartitions?; func",
         "Merges the values of each key, starting from a zero in every partition.",
         "sc.parallelize([('a', 1), ('a', 2)]).foldByKey(0, lambda a, b: a + b)",
         [](SparkCall &c) { return aggregateWith(c, "func", "func"); }},
        {"aggregateByKey", "zeroValue, seqFunc, combFunc, numPartitions?, partitionFunc?",
         "zeroValue, numPartitions?; seqFunc, combFunc",
         "Builds a result per key from a zero: one function adds a value, another merges partitions' "
         "results.",
         "sc.parallelize([('a', 1), ('a', 2)]).aggregateByKey(0, max, lambda a, b: a + b)",
         [](SparkCall &c) { return aggregateWith(c, "seqFunc", "combFunc"); }},
        {"combineByKey", "createCombiner, mergeValue, mergeCombiners, numPartitions?, partitionFunc?",
         "createCombiner, mergeValue, mergeCombiners, numPartitions?",
         "Builds a result per key with three functions: to start one, to add a value and to merge two.",
         "sc.parallelize([('a', 1), ('a', 2)]).combineByKey(lambda v: [v], lambda c, v: c + [v], lambda a, "
         "b: a + b)",
         [](SparkCall &c) {
             const operations::Combiner combiner{c.function("createCombiner"), c.function("mergeValue"),
                                                 c.function("mergeCombiners")};
             return c.made(operations::combineByKey(c.transformation(), c.rdd(), combiner, c.placement()));
         }},
        {"groupByKey", "numPartitions?, partitionFunc?", "numPartitions?",
         "Gathers all the values of each key. Every value crosses the shuffle.",
         "sc.parallelize([('a', 1), ('a', 2)]).groupByKey().mapValues(list)",
         [](SparkCall &c) {
             return c.made(operations::groupByKey(c.transformation(), c.rdd(), c.placement()));
         }},
        {"groupBy", "f, numPartitions?, partitionFunc?", "f, numPartitions?",
         "Gathers the records for which a function gives the same key.",
         "sc.parallelize(range(6)).groupBy(lambda n: n % 2).mapValues(list)", callGroupBy},
        {"distinct", "numPartitions?", same, "Keeps one of each record. Equal records meet across a shuffle.",
         "sc.parallelize([1, 1, 2]).distinct()",
         [](SparkCall &c) {
             return c.made(operations::distinct(c.transformation(), c.rdd(), c.placement()));
         }},
        {"partitionBy", "numPartitions, partitionFunc?", "numPartitions",
         "Moves each pair to the partition that its key belongs in.",
         "sc.parallelize([('a', 1), ('b', 2)]).partitionBy(2)",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             return c.made(operations::partitionBy(
                 op, c.rdd(), operations::defaultPartitioner(op, {c.rdd()}, c.placement())));
         }},
        {"repartition", "numPartitions", same,
         "Deals the records out to a new number of partitions, with a shuffle.",
         "sc.parallelize(range(40), 2).repartition(4)", [](SparkCall &c) { return callCoalesce(c, true); }},
        {"coalesce", "numPartitions, shuffle?", same,
         "Joins partitions into fewer, without a shuffle unless asked.",
         "sc.parallelize(range(8), 4).coalesce(2)",
         [](SparkCall &c) { return callCoalesce(c, c.flag("shuffle")); }},
        {"sortByKey", "ascending?, numPartitions?, keyfunc?", "ascending?, numPartitions?; ord?",
         "Sorts pairs by key. It samples the keys at once, to give each partition a range.",
         "sc.parallelize([(2, 'b'), (1, 'a')]).sortByKey()",
         [](SparkCall &c) {
             return c.made(operations::sortByKey(c.transformation(), c.rdd(),
                                                 c.order("keyfunc", !c.flag("ascending", true)),
                                                 c.partitions("numPartitions")));
         }},
        {"sortBy", "keyfunc, ascending?, numPartitions?", "keyfunc, ascending?, numPartitions?; ord?",
         "Sorts records by what a function makes of them. It samples those keys at once.",
         "sc.parallelize(['rowan', 'oak']).sortBy(len)",
         [](SparkCall &c) {
             return c.made(operations::sortBy(c.transformation(), c.rdd(), c.function("keyfunc"),
                                              c.order("", !c.flag("ascending", true)),
                                              c.partitions("numPartitions")));
         }},
        {"repartitionAndSortWithinPartitions", "numPartitions?, partitionFunc?, ascending?, keyfunc?",
         "numPartitions; ord?", "Moves pairs to their keys' partitions, and sorts each partition by key.",
         "sc.parallelize([(3, 'c'), (1, 'a'), (2, 'b')]).repartitionAndSortWithinPartitions(2)",
         [](SparkCall &c) {
             Operation &op = c.transformation();
             return c.made(operations::repartitionAndSort(
                 op, c.rdd(), operations::defaultPartitioner(op, {c.rdd()}, c.placement()),
                 c.order("keyfunc", !c.flag("ascending", true))));
         }},
        {"join", twoInputs, same,
         "Matches pairs from two RDDs by key, giving (key, (left, right)) for every match.",
         "sc.parallelize([('a', 1)]).join(sc.parallelize([('a', 2)]))", callJoin<false, false>},
        {"leftOuterJoin", twoInputs, same, "Joins by key, and keeps left pairs that have no match.",
         "sc.parallelize([('a', 1)]).leftOuterJoin(sc.parallelize([('b', 2)]))", callJoin<true, false>},
        {"rightOuterJoin", twoInputs, same, "Joins by key, and keeps right pairs that have no match.",
         "sc.parallelize([('a', 1)]).rightOuterJoin(sc.parallelize([('b', 2)]))", callJoin<false, true>},
        {"fullOuterJoin", twoInputs, same,
         "Joins by key, and keeps the pairs of either side that have no match.",
         "sc.parallelize([('a', 1)]).fullOuterJoin(sc.parallelize([('b', 2)]))", callJoin<true, true>},
        {"cogroup", twoInputs, "other, *others",
         "Gathers each key's values from two RDDs, as one group per side.",
         "sc.parallelize([('a', 1)]).cogroup(sc.parallelize([('a', 2)]))", callCogroup},
        {"groupWith", "other, *others", same, "The same as cogroup, for any number of RDDs.",
         "sc.parallelize([('a', 1)]).groupWith(sc.parallelize([('a', 2)]))", callCogroup},
        {"intersection", "other", twoInputs, "Keeps one of each record that is in both RDDs.",
         "sc.parallelize([1, 2]).intersection(sc.parallelize([2, 3]))",
         callWithOther<operations::intersection>},
        {"subtract", twoInputs, same, "Keeps the records that are not in the other RDD.",
         "sc.parallelize([1, 2]).subtract(sc.parallelize([2]))", callWithOther<operations::subtract>},
        {"subtractByKey", twoInputs, same, "Keeps the pairs whose key is not in the other RDD.",
         "sc.parallelize([('a', 1), ('b', 2)]).subtractByKey(sc.parallelize([('a', 0)]))",
         callWithOther<operations::subtractByKey>},
    };
}

} // namespace stagelight
