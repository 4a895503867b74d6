# @lesson Skew
# One popular key gives one task most of the work.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Skew")

pages = [7, 7, 2, 7, 7, 7,
         7, 3, 7, 7, 7, 5,
         7, 7, 7, 6, 7, 7]
visits = (sc.parallelize(pages, 3)
    .map(lambda page: (page, 1)))

few = visits.partitionBy(3)
print(few.glom().map(len).collect())

many = visits.partitionBy(6)
print(many.glom().map(len).collect())

counts = visits.reduceByKey(
    lambda a, b: a + b)
print(counts.collect())

# @stop after visits, show records
# Here are {visits.records} visit(s) to a web site, keyed by page. The
# partitions are even, but one page is far more popular than
# the rest.

# @stop after few, show shuffle
# `partitionBy` shuffles by key, as `groupByKey` and `join` do. Now the
# sizes are {few.sizes}. That is skew.
#
# A stage is over only when its slowest task is, so the other cores wait.

# @stop after few, show shuffle
# The largest partition has {few.largest} record(s). Let us try
# {many.partitions} partitions in place of {few.partitions}.
# @ask How many records will the largest have then?
# @answer {many.largest}

# @stop after many, show shuffle
# Equal keys always go to the same partition, so more partitions cannot
# split a popular key. They only spread out the rest.

# @stop after counts, show shuffle
# What helps is to merge a key's records before they move. `reduceByKey`
# does, so just {counts.shuffled} record(s) cross, and no key sends more
# than one from each partition.
