#include "engine/teaching/NewLesson.h"

namespace stagelight::teaching {

std::string newLessonText() {
    return R"(# @lesson My lesson
# Run it to see its pages. The comments
# that start with @ make them.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Votes")

votes = sc.parallelize(
    "a b a a b a".split(), 2)
pairs = votes.map(lambda v: (v, 1))
counts = pairs.reduceByKey(
    lambda a, b: a + b)
print(counts.collect())

# @stop after pairs, show records
# `map` has made {pairs.records} pair(s).
# @ask How many will cross the shuffle?
# @answer {counts.shuffled}

# @stop after counts.received, show shuffle
# Each task adds up its own pairs before
# it sends any.

# @task Make `winners`: the counts over 2.
# @hint A pair's count is `pair[1]`.
# @fill
winners = counts
# @check
print(winners.collect())

# @solution
# winners = counts.filter(
#     lambda pair: pair[1] > 2)
)";
}

} // namespace stagelight::teaching
