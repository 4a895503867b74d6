# @lesson Recovery from lineage
# Lose a task or a partition, and get the same answer.
from pyspark import SparkContext

sc = SparkContext("local[3,2]", "Recovery")

numbers = sc.parallelize(range(1, 10), 3)
squares = numbers.map(lambda n: n * n).cache()

first = squares.sum()
print(first)

second = squares.sum()
print(second)

# @break task 2 of squares in first
# @break cache 1 of squares in second

# @stop at squares, show code
# On a large cluster something is always failing. In this run, Stagelight
# will kill the task for partition 2 while it is at work. The second number
# in `local[…]` is how many tries a task gets.
# @ask Counting every try, how many tasks will the first `sum` run?
# @answer {first.tasks}

# @stop after first.failure, show records
# One task for each partition, and one more try for the task that failed.
# What it had done is thrown away, so nothing is added twice.

# @stop after first, show records
# All {squares.partitions} partition(s) of `squares` are now in the cache,
# and the sum is {first.value}.
#
# Suppose that the machine that holds partition 1 is switched off. There is
# no other copy.
# @ask How many partitions must the second `sum` compute?
# @answer {second.computed squares}

# @stop after second, show records
# Spark needs no copy, because the lineage says how each partition was made.
# It takes the lost one through `map` again, and reads the others from the
# cache. The sum is {second.value} once more.
#
# So any function of yours may run twice. Make sure that it gives the same
# result each time.
