# @lesson Caching and skipped stages
# What Spark computes again, and what it keeps.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Caching")

numbers = sc.parallelize(range(1, 10), 3)
squares = numbers.map(lambda n: n * n)
total = squares.sum()
biggest = squares.max()

cubes = numbers.map(lambda n: n ** 3).cache()
fill = cubes.sum()
reuse = cubes.max()
print(total, biggest, fill, reuse)

pairs = sc.parallelize(
    [(0, 5), (1, 3), (0, 2)], 3)
sums = pairs.reduceByKey(lambda a, b: a + b, 2)
once = sums.count()
again = sums.collect()
print(once, again)

# @stop after total, show records
# `sum` has just computed all {squares.partitions} partition(s) of
# `squares`. Now `max` needs the same records.
# @ask How many of those partitions will be computed again?
# @answer {biggest.computed squares}

# @stop after biggest, show records
# An RDD is a recipe, not a store. Its records are gone once a task has
# used them, so `max` has started again from the source.

# @stop after fill, show records
# `cubes` is marked with `cache`. That is lazy too: this first action
# still had to compute {fill.computed cubes} partition(s), but it kept them.

# @stop after reuse, show records
# The second action reads them from memory, and computes
# {reuse.computed cubes} partition(s).
#
# Cache an RDD that is costly and used more than once.

# @stop after once, show lineage
# `sums` is not cached. `count` has just run {once.stages} stage(s) for it,
# with {once.tasks} task(s) in all.
# @ask How many tasks will `collect` run on the same RDD?
# @answer {again.tasks}

# @stop after again, show lineage
# What goes into a shuffle is written to disk and kept. So the job skips
# {again.skipped} stage(s), and starts from those files.
