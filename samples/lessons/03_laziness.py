# @lesson Laziness
# Transformations only make a plan. An action runs it.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Lazy")

numbers = sc.parallelize(range(1, 13), 3)
squares = numbers.map(lambda n: n * n)
evens = squares.filter(lambda n: n % 2 == 0)

everything = evens.collect()
print(everything)

one = evens.first()
print(one)

# @stop at evens, show code
# The driver has run the lines with `parallelize`, `map` and `filter`.
# Spark calls each request to work on partitions a job.
# @ask How many jobs has Spark run so far?
# @answer {jobs}

# @stop at evens, show lineage
# Not a single number has been squared. `map` and `filter` are
# transformations: each only adds a step to this plan, the lineage.

# @stop after everything, show records
# `collect` is an action. It owes the program an answer, so now Spark
# runs the whole plan, in {everything.tasks} task(s).
#
# That is also why a mistake in a `map` shows up only at the action.

# @stop before one, show code
# `first` is an action too, on the same {evens.partitions} partition(s).
# @ask How many tasks will `first` run?
# @answer {one.tasks}

# @stop after one, show records
# This is what waiting buys. Spark knows that only one record is wanted,
# so it starts with one partition, and stops at the first even square,
# {one.value}.
