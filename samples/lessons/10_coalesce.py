# @lesson coalesce against repartition
# Glue partitions together, or deal the records out afresh.
from pyspark import SparkContext

sc = SparkContext("local[4]", "Resizing")

numbers = sc.parallelize(range(160), 4)
kept = numbers.filter(lambda n: n < 90)
print(kept.count())

glued = kept.coalesce(2)
gluing = glued.count()

more = kept.coalesce(8)
print(more.count(), more.getNumPartitions())

dealt = kept.repartition(3)
dealing = dealt.count()
print(gluing, dealing)

# @stop after kept, show records
# A `filter` has left partitions of uneven sizes: {kept.sizes}. Even an
# empty one costs a task. There are two ways to change the number of
# partitions.

# @stop after glued, show records
# `coalesce` lets one task read several neighbouring partitions. That takes
# {gluing.shuffles} shuffle(s), so it is cheap, but it evens nothing out:
# {glued.sizes}.

# @stop after gluing, show code
# `kept` has {kept.partitions} partition(s), and now we ask `coalesce`
# for a larger number.
# @ask How many partitions will its result have?
# @answer {more.partitions}

# @stop after more, show records
# `coalesce` can only glue. To split a partition, its records would have to
# go different ways, and that is a shuffle.

# @stop after dealt, show shuffle
# `repartition` pays for that shuffle, and deals the records out in turn:
# {dealt.sizes}. PySpark deals ten at a time, so a tiny RDD may stay uneven.
#
# Use `coalesce` for fewer partitions, and `repartition` for more or for
# even ones.
