# @lesson When a join shuffles
# Matching keys must meet, unless they already have.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Joins")

names = sc.parallelize(
    [(7, "ash"), (8, "elm"), (9, "oak")], 2)
ages = sc.parallelize(
    [(9, 80), (7, 25), (8, 40)], 2)
plain = names.join(ages, 2)
print(plain.collect())

left = names.partitionBy(2).cache()
right = ages.partitionBy(2).cache()
print(left.count(), right.count())
ready = left.join(right, 2)
print(ready.collect())

loud = left.map(lambda p: (p[0], p[1].upper()))
lost = loud.join(right, 2)
print(lost.collect())

# @stop after plain, show shuffle
# `join` pairs up records with equal keys. Spark knows nothing about where
# the keys of `names` and `ages` lie, so it shuffles both:
# {plain.shuffled} record(s).
#
# PySpark tags each value with 1 or 2, to say which side it is from.

# @stop after right, show shuffle
# Now `partitionBy` has placed each side by the same rule, into
# {right.partitions} partition(s), and both are cached.
# @ask How many records will joining `left` and `right` shuffle?
# @answer {ready.shuffled}

# @stop after ready, show lineage
# An RDD remembers the rule that placed it, its partitioner. When both sides
# have the same one, equal keys already share a partition number. So the
# arrows into the lit `join` are thin: no shuffle.

# @stop after ready, show code
# The last join is the same, but first a `map` puts the names in capitals.
# It leaves every key as it was.
# @ask How many records will that join shuffle?
# @answer {lost.shuffled}

# @stop after lost, show shuffle
# A `map` could have changed the keys, and Spark does not look inside it,
# so it forgets the partitioner. PySpark then shuffles both sides.
#
# `mapValues` and `filter` cannot change a key, so they keep it. Try
# `left.mapValues(str.upper)` in Build.
