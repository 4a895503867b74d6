#pragma once

#include "engine/api/RunProgram.h"
#include "engine/trace/Instant.h"

/// Small programs whose traces the replay and its views are tested on.
namespace stagelight::programs {

/// `body` starts on line 3, and has a context `sc` with three cores.
inline std::string withContext(const std::string &body) {
    return "from pyspark import SparkContext\nsc = SparkContext('local[3]', 'test')\n" + body;
}

inline trace::Trace traceOf(const std::string &body) {
    return traceProgram({.mode = RunRequest::Mode::Rehearsal, .path = "test.py", .text = withContext(body)});
}

/// Every position of that grain, from the start to the end.
inline std::vector<trace::Position> stops(const trace::Replay &replay, trace::Grain grain) {
    std::vector<trace::Position> positions{{}};
    while (positions.back() != replay.end()) {
        positions.push_back(replay.next(positions.back(), grain));
    }
    return positions;
}

/// The first moment at which a step is taken in that role; the end if there is none.
inline trace::Position firstStep(const trace::Replay &replay, trace::Step::Role role) {
    for (const trace::Position position : stops(replay, trace::Grain::Operator)) {
        if (const trace::Step *step = trace::Instant(replay, position).step();
            step != nullptr && step->role == role) {
            return position;
        }
    }
    return replay.end();
}

constexpr auto wordCount = R"(verse = ['to be or not to be', 'to see or not to see', 'be here to see']
counts = (sc.parallelize(verse, 3)
    .flatMap(lambda line: line.split())
    .map(lambda word: (word, 1))
    .reduceByKey(lambda a, b: a + b))
ranked = (counts.map(lambda pair: (pair[1], pair[0]))
    .sortByKey(False)
    .map(lambda pair: (pair[1], pair[0])))
print(ranked.take(5))
)";

constexpr auto join = R"(ages = sc.parallelize([('ann', 31), ('bo', 25), ('cy', 40)], 2)
towns = sc.parallelize([('ann', 'Oslo'), ('cy', 'Rome'), ('cy', 'Bern')], 2).filter(lambda pair: pair[1])
print(ages.join(towns).collect())
)";

constexpr auto loop = R"(pairs = sc.parallelize([(1, 1), (2, 1), (1, 2)], 2)
for turn in range(5):
    pairs = pairs.map(lambda pair: (pair[0] + 1, pair[1])).reduceByKey(lambda a, b: a + b)
print(pairs.count())
)";

constexpr auto cached = R"(squares = sc.parallelize(range(6), 2).map(lambda n: n * n).cache()
squares.count()
print(squares.reduce(lambda a, b: a + b))
)";

constexpr auto manyPartitions = R"(pairs = sc.parallelize(range(2000), 200).map(lambda n: (n % 311, n))
print(pairs.groupByKey().count())
)";

constexpr auto manyRecords = R"(pairs = sc.parallelize(range(24000), 2).map(lambda n: (n % 3000, 1))
print(pairs.reduceByKey(lambda a, b: a + b).sortBy(lambda pair: str(pair[0])).take(3))
)";

constexpr auto failing = R"(print('starting')
numbers = sc.parallelize(['1', '2', 'three', '4'], 2).map(lambda text: int(text))
print(numbers.filter(lambda n: n > 1).collect())
)";

/// The filter is written after the join, and the shuffles have Spark's 200 partitions.
constexpr auto query = R"(from pyspark.sql import SparkSession
spark = SparkSession.builder.config('spark.sql.autoBroadcastJoinThreshold', -1).getOrCreate()
people = spark.createDataFrame([(1, 'ann', 31), (2, 'bo', 25), (1, 'cy', 40)], ['town', 'name', 'age'])
towns = spark.createDataFrame([(1, 'Oslo'), (2, 'Rome')], ['town', 'place'])
adults = people.join(towns, 'town').filter('age > 30')
print(adults.groupBy('place').count().collect())
)";

} // namespace stagelight::programs
