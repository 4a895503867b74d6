# @lesson reduceByKey against groupByKey
# The same counts, with far less to shuffle.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Votes")

votes = sc.parallelize((
    "tea tea cola tea tea cola "
    "cola tea tea juice tea tea").split(), 2)
pairs = votes.map(lambda vote: (vote, 1))

grouped = pairs.groupByKey()
print(grouped.mapValues(sum).collect())

reduced = pairs.reduceByKey(
    lambda a, b: a + b)
print(reduced.collect())

# @stop after pairs, show records
# Here are {pairs.records} vote(s), each paired with a 1. We will count
# them twice, and see how many records cross the shuffle each time.

# @stop after grouped, show shuffle
# `groupByKey` sends every single vote: {grouped.shuffled} record(s).
# Only on the far side are the ones added up.

# @stop before reduced, show records
# `reduceByKey` is given the function that adds, so each task can use it
# on its own partition before it sends anything.
# @ask How many records will cross the shuffle now?
# @answer {reduced.shuffled}

# @stop after reduced.received, show shuffle
# Each partition sends one record for each key that it holds. With a
# million votes for these drinks, that would still be a handful.

# @stop after reduced, show shuffle
# The same function then merges the subtotals, and the counts are the same.
# Values reach it in no fixed order or grouping, so neither may matter:
# adding is fine, subtracting is not.
#
# Keep `groupByKey` for when you need every value.
