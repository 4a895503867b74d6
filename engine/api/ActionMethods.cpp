// The actions.

#include "engine/api/SparkMethods.h"
#include "engine/api/results/Results.h"
#include "engine/api/scala/Scalding.h"
#include "engine/library/python/Python.h"
#include "engine/library/scala/Scala.h"
#include "engine/operations/Actions.h"
#include "engine/operations/Sampling.h"
#include "engine/operations/Saving.h"

#include <algorithm>
#include <cmath>

namespace stagelight {
namespace {

Value orEmptyError(SparkCall &c, Value result, const char *pythonMessage) {
    if (!result.isBound()) {
        fail(c.isPython() ? "ValueError" : "SparkUnsupportedOperationException",
             c.isPython() ? pythonMessage : "empty collection",
             "No record reaches this call. Check the input and the filters before it, or test with "
             "isEmpty().");
    }
    return c.returned(std::move(result));
}

Value firstOf(std::vector<Value> records) {
    return records.empty() ? Value() : std::move(records.front());
}

Value callCollect(SparkCall &c) {
    if (!c.has("f")) {
        return c.returned(c.array(c.action().runFlat(c.rdd())));
    }
    // With a partial function, Scala's collect is a transformation.
    Operation &op = c.transformation();
    return c.made(
        op.alias(op.pipe(c.rdd(), applyWhereDefined(), {.captured = {c.function("f")}}), "MapPartitionsRDD"));
}

std::vector<Value> bestOf(Operation &op, const Order &order, std::int64_t wanted) {
    std::vector<Value> best = operations::firstInOrder(op, op.input(), order, wanted);
    if (Results *results = Results::of(op.session)) {
        results->addFirstInOrder(op, best, order);
    }
    return best;
}

template <bool Descending>
Value callTop(SparkCall &c) {
    const std::int64_t wanted = c.integer("num");
    if (wanted < 0 && !(c.isPython() && Descending)) {
        fail(c.isPython() ? "ValueError" : "IllegalArgumentException", "top N cannot be negative.");
    }
    Operation &op = c.action();
    if ((wanted == 0 && !(c.isPython() && Descending)) || c.rdd()->partitionCount() == 0) {
        return c.returned(c.array({}));
    }
    op.session.nextRddId += c.isPython() ? 0 : 1; // Scala keeps each partition's best in an RDD of its own.
    return c.returned(c.array(bestOf(op, c.order("key", Descending), std::max<std::int64_t>(wanted, 0))));
}

template <bool Greatest>
Value callExtreme(SparkCall &c) {
    return orEmptyError(c, firstOf(bestOf(c.action(), c.order("key", Greatest), 1)),
                        "Can not reduce() empty RDD");
}

Value callTreeAggregate(SparkCall &c, std::string_view add, std::string_view merge) {
    const std::int64_t depth = c.integer("depth", 2);
    if (depth < 1) {
        fail(c.isPython() ? "ValueError" : "IllegalArgumentException",
             "Depth cannot be smaller than 1 but got " + std::to_string(depth) + ".");
    }
    return orEmptyError(c,
                        operations::treeAggregate(c.action(), c.rdd(), c.raw("zeroValue"), c.function(add),
                                                  c.function(merge),
                                                  static_cast<int>(std::min<std::int64_t>(depth, 64))),
                        "Cannot reduce empty RDD.");
}

Value callSum(SparkCall &c) {
    if (!c.isPython()) {
        return c.returned(Value::real(operations::sumAsDoubles(c.action(), c.rdd())));
    }
    const Value add = pythonModule("operator").object().attribute(Value::string("add"));
    return c.returned(operations::sum(c.action(), c.rdd(), Value::integer(0), python().builtin("sum"), add));
}

template <double (*Pick)(const operations::Moments &)>
Value callMoment(SparkCall &c) {
    return c.returned(Value::real(Pick(operations::moments(c.action(), c.rdd()))));
}

template <double (*Pick)(const operations::Moments &)>
Value readMoment(SparkCall &c) {
    return Value::real(Pick(c.self<StatisticsObject>().moments));
}

double meanOf(const operations::Moments &moments) {
    return moments.mean;
}

template <bool OfSample>
double varianceOf(const operations::Moments &moments) {
    return moments.variance(OfSample);
}

template <bool OfSample>
double deviationOf(const operations::Moments &moments) {
    return std::sqrt(moments.variance(OfSample));
}

Value callHistogram(SparkCall &c) {
    const char *error = c.isPython() ? "ValueError" : "IllegalArgumentException";
    if (c.raw("buckets").isInteger()) {
        if (c.integer("buckets") < 1) {
            fail(error, "number of buckets must be >= 1");
        }
        operations::Histogram made = operations::histogram(c.action(), c.rdd(), c.integer("buckets"));
        return c.returned(makeTuple(c.array(std::move(made.edges)), c.array(std::move(made.counts))));
    }
    const std::vector<Value> edges = c.items("buckets");
    const auto isOutOfOrder = [](const Value &left, const Value &right) {
        return !Runtime::current().language.less(left, right);
    };
    if (edges.size() < 2 || std::ranges::adjacent_find(edges, isOutOfOrder) != edges.end()) {
        fail(error, "buckets should be sorted, should not contain duplicated values and should have more "
                    "than one value");
    }
    const bool areEven = c.isPython() ? operations::areEvenInPython(edges) : c.flag("evenBuckets");
    Value counts = c.array(operations::histogram(c.action(), c.rdd(), edges, areEven).counts);
    return c.returned(c.isPython() ? makeTuple(c.raw("buckets"), std::move(counts)) : std::move(counts));
}

Value callCollectAsMap(SparkCall &c) {
    KeyTable entries;
    for (const Value &record : c.action().runFlat(c.rdd())) {
        std::array<Value, 2> pair;
        Runtime::current().language.unpack(record, pair);
        entries[pair[0]] = std::move(pair[1]);
    }
    return c.returned(c.binding.makeMap(std::move(entries), false));
}

/// Runs a job for each partition as the program reaches it.
Value callToLocalIterator(SparkCall &c) {
    Operation &op = c.action();
    op.session.seal(*c.rdd(), op.site());
    if (Results *results = Results::of(op.session)) {
        results->addUnseen(op);
    }
    return c.dialect.wrapIterator(
        makeIterator([session = c.session(), op, rdd = c.rdd(), partition = 0, records = std::vector<Value>(),
                      given = std::size_t{0}](Value &item) mutable {
            for (; given == records.size(); given = 0) {
                if (partition == rdd->partitionCount()) {
                    return false;
                }
                records = op.runFlat(rdd, {}, {}, std::vector{partition++});
            }
            item = std::move(records[given++]);
            return true;
        }));
}

Value callSaveAsTextFile(SparkCall &c) {
    const std::string codec = c.has("compressionCodecClass")
                                  ? Runtime::current().language.toText(c.raw("compressionCodecClass"))
                                  : "";
    if (!codec.empty() && !codec.ends_with("GzipCodec")) {
        unsupported("saving with " + codec, "Use org.apache.hadoop.io.compress.GzipCodec, or no codec.");
    }
    const std::string path = c.text("path");
    Operation &op = c.action();
    op.traced().detail = path;
    operations::saveAsTextFile(op, c.rdd(), path, !codec.empty());
    return c.returned(c.nothing());
}

} // namespace

MethodTable actionMethods() {
    constexpr const char *same = SparkMethod::same;
    return {
        {"collect", "", "f?", "Brings every record to the driver, in partition order.",
         "sc.parallelize([1, 2, 3]).collect()", callCollect},
        {"collectWithJobGroup", "groupId, description, interruptOnCancel?", nullptr,
         "An older form of collect, which also labels its job.",
         "sc.parallelize([1]).collectWithJobGroup('g', 'all')", callCollect},
        {"count", "", same, "Counts the records: each task counts its partition, and the driver adds up.",
         "sc.parallelize([1, 2, 3]).count()",
         [](SparkCall &c) { return c.returned(Value::integer(operations::count(c.action(), c.rdd()))); }},
        {"take", "num", same,
         "Brings the first records to the driver, reading only as many partitions as it needs.",
         "sc.parallelize(range(100)).take(3)",
         [](SparkCall &c) {
             return c.returned(c.array(operations::take(c.action(), c.rdd(), c.integer("num"))));
         }},
        {"first", "", same, "Brings the first record to the driver.", "sc.parallelize([4, 5]).first()",
         [](SparkCall &c) {
             return orEmptyError(c, firstOf(operations::take(c.action(), c.rdd(), 1)), "RDD is empty");
         }},
        {"isEmpty", "", same, "Says whether there is no record, by trying to take one.",
         "sc.parallelize([]).isEmpty()",
         [](SparkCall &c) {
             return c.returned(Value::boolean(operations::take(c.action(), c.rdd(), 1).empty()));
         }},
        {"top", "num, key?", "num; ord?",
         "Brings the largest records, largest first, in one job without a shuffle.",
         "sc.parallelize([3, 9, 5]).top(2)", callTop<true>},
        {"takeOrdered", "num, key?", "num; ord?",
         "Brings the smallest records, smallest first, in one job without a shuffle.",
         "sc.parallelize([3, 9, 5]).takeOrdered(2)", callTop<false>},
        {"takeSample", "withReplacement, num, seed?", same, "Brings a number of records chosen at random.",
         "sc.parallelize(range(50)).takeSample(False, 3, 1)",
         [](SparkCall &c) {
             if (c.integer("num") < 0) {
                 fail(c.isPython() ? "ValueError" : "IllegalArgumentException",
                      "Sample size cannot be negative.");
             }
             return c.returned(c.array(operations::takeSample(c.action(), c.rdd(), c.flag("withReplacement"),
                                                              c.integer("num"), c.seed())));
         }},
        {"reduce", "f", same, "Merges all records into one, inside each partition and then on the driver.",
         "sc.parallelize([1, 2, 3]).reduce(lambda a, b: a + b)",
         [](SparkCall &c) {
             return orEmptyError(c, operations::reduce(c.action(), c.rdd(), c.function("f")),
                                 "Can not reduce() empty RDD");
         }},
        {"fold", "zeroValue, op", "zeroValue; op",
         "Merges all records from a zero, which is used once per partition and once more on the driver.",
         "sc.parallelize([1, 2, 3]).fold(0, lambda a, b: a + b)",
         [](SparkCall &c) {
             return c.returned(operations::aggregate(c.action(), c.rdd(), c.raw("zeroValue"),
                                                     c.function("op"), c.function("op")));
         }},
        {"aggregate", "zeroValue, seqOp, combOp", "zeroValue; seqOp, combOp",
         "Builds one result from a zero: one function adds a record, another merges partitions' results.",
         "sc.parallelize(['oak', 'elm']).aggregate(0, lambda n, word: n + len(word), lambda a, b: a + b)",
         [](SparkCall &c) {
             return c.returned(operations::aggregate(c.action(), c.rdd(), c.raw("zeroValue"),
                                                     c.function("seqOp"), c.function("combOp")));
         }},
        {"treeReduce", "f, depth?", same, "Like reduce, but merges many partitions' results in rounds.",
         "sc.parallelize(range(20), 10).treeReduce(max)",
         [](SparkCall &c) { return callTreeAggregate(c, "f", "f"); }},
        {"treeAggregate", "zeroValue, seqOp, combOp, depth?", "zeroValue; seqOp, combOp, depth?",
         "Like aggregate, but merges many partitions' results in rounds.",
         "sc.parallelize(range(20), 10).treeAggregate(0, max, max)",
         [](SparkCall &c) { return callTreeAggregate(c, "seqOp", "combOp"); }},
        {"max", "key?", "; ord?", "Brings the largest record.", "sc.parallelize([3, 9, 5]).max()",
         callExtreme<true>},
        {"min", "key?", "; ord?", "Brings the smallest record.", "sc.parallelize([3, 9, 5]).min()",
         callExtreme<false>},
        {"sum", "", same, "Adds up the records.", "sc.parallelize([1, 2, 3]).sum()", callSum},
        {"mean", "", same, "The average of the records.", "sc.parallelize([1, 2, 6]).mean()",
         callMoment<meanOf>},
        {"variance", "", same, "The variance of the records.", "sc.parallelize([1, 2, 6]).variance()",
         callMoment<varianceOf<false>>},
        {"stdev", "", same, "The standard deviation of the records.", "sc.parallelize([1, 2, 6]).stdev()",
         callMoment<deviationOf<false>>},
        {"popVariance", nullptr, "", "The same as variance.", "", callMoment<varianceOf<false>>},
        {"popStdev", nullptr, "", "The same as stdev.", "", callMoment<deviationOf<false>>},
        {"sampleVariance", "", same, "The variance, dividing by one less than the count.",
         "sc.parallelize([1, 2, 6]).sampleVariance()", callMoment<varianceOf<true>>},
        {"sampleStdev", "", same, "The standard deviation, dividing by one less than the count.",
         "sc.parallelize([1, 2, 6]).sampleStdev()", callMoment<deviationOf<true>>},
        {"stats", "", same, "The count, mean, standard deviation, largest and smallest, in one job.",
         "sc.parallelize([1, 2, 6]).stats()",
         [](SparkCall &c) {
             return c.returned(
                 make<StatisticsObject>(*c.binding.statisticsType, operations::moments(c.action(), c.rdd())));
         }},
        {"histogram", "buckets", "buckets, evenBuckets?",
         "Counts the records in each of a number of equal buckets, or between given edges.",
         "sc.parallelize(range(10)).histogram(3)", callHistogram},
        {"countByValue", "", same, "Counts how often each record occurs, into a dictionary on the driver.",
         "sc.parallelize('abab').countByValue()",
         [](SparkCall &c) {
             return c.returned(
                 c.binding.makeMap(operations::countOccurrences(c.action(), c.rdd(), false), true));
         }},
        {"countByKey", "", same, "Counts the pairs of each key, into a dictionary on the driver.",
         "sc.parallelize([('a', 1), ('a', 2)]).countByKey()",
         [](SparkCall &c) {
             return c.returned(
                 c.binding.makeMap(operations::countOccurrences(c.action(), c.rdd(), true), true));
         }},
        {"reduceByKeyLocally", "func", same,
         "Merges the values of each key into a dictionary on the driver, without a shuffle.",
         "sc.parallelize([('a', 1), ('a', 2)]).reduceByKeyLocally(max)",
         [](SparkCall &c) {
             return c.returned(c.binding.makeMap(
                 operations::reduceByKeyLocally(c.action(), c.rdd(), c.function("func")), false));
         }},
        {"collectAsMap", "", same, "Brings the pairs to the driver as a dictionary. A key's last value wins.",
         "sc.parallelize([('a', 1)]).collectAsMap()", callCollectAsMap},
        {"lookup", "key", same,
         "Brings the values of one key. With a partitioner it reads a single partition.",
         "sc.parallelize([('a', 1)]).lookup('a')",
         [](SparkCall &c) {
             std::vector<Value> values = operations::lookup(c.action(), c.rdd(), c.raw("key"));
             return c.returned(c.isPython()           ? makeList(std::move(values))
                               : c.rdd()->partitioner ? makeScalaList(std::move(values))
                                                      : makeArraySeq(std::move(values)));
         }},
        {"toLocalIterator", "prefetchPartitions?", "",
         "Brings the records one partition at a time, each in a job of its own.",
         "list(sc.parallelize([1, 2, 3]).toLocalIterator())", callToLocalIterator},
        {"foreach", "f", same, "Calls a function on each record inside the tasks, and brings nothing back.",
         "sc.parallelize([1, 2]).foreach(print)",
         [](SparkCall &c) {
             operations::forEachRecord(c.action(), c.rdd(), c.function("f"));
             return c.returned(c.nothing());
         }},
        {"foreachPartition", "f", same,
         "Calls a function once per partition inside the tasks, and brings nothing back.",
         "sc.parallelize([1, 2]).foreachPartition(lambda part: print(list(part)))",
         [](SparkCall &c) {
             operations::forEachPartition(c.action(), c.rdd(), c.function("f"));
             return c.returned(c.nothing());
         }},
        {"saveAsTextFile", "path, compressionCodecClass?", same,
         "Writes a new folder, with one part file of lines per partition.",
         "sc.parallelize([1, 2]).saveAsTextFile('numbers')", callSaveAsTextFile},
    };
}

const MethodTable &statisticsMethods() {
    constexpr const char *same = SparkMethod::same;
    static const MethodTable table{
        {"count", "", same, "How many numbers there were.", "",
         [](SparkCall &c) {
             return Value::integer(static_cast<std::int64_t>(c.self<StatisticsObject>().moments.count));
         }},
        {"mean", "", same, "Their average.", "", readMoment<meanOf>},
        {"sum", "", same, "Their total.", "",
         [](SparkCall &c) {
             return Value::real(c.self<StatisticsObject>().moments.count *
                                c.self<StatisticsObject>().moments.mean);
         }},
        {"min", "", same, "The smallest.", "",
         [](SparkCall &c) { return Value::real(c.self<StatisticsObject>().moments.least); }},
        {"max", "", same, "The largest.", "",
         [](SparkCall &c) { return Value::real(c.self<StatisticsObject>().moments.most); }},
        {"variance", "", same, "Their variance.", "", readMoment<varianceOf<false>>},
        {"stdev", "", same, "Their standard deviation.", "", readMoment<deviationOf<false>>},
        {"popVariance", nullptr, "", "Their variance.", "", readMoment<varianceOf<false>>},
        {"popStdev", nullptr, "", "Their standard deviation.", "", readMoment<deviationOf<false>>},
        {"sampleVariance", "", same, "Their variance as a sample.", "", readMoment<varianceOf<true>>},
        {"sampleStdev", "", same, "Their standard deviation as a sample.", "", readMoment<deviationOf<true>>},
    };
    return table;
}

} // namespace stagelight
