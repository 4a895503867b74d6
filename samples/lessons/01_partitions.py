# @lesson Partitions and tasks
# One collection, cut into pieces, with a task for each.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Partitions")

numbers = sc.parallelize(range(1, 13), 4)
total = numbers.sum()
print(total)

# @stop at numbers, show records
# Spark's collections are called RDDs, and their items records. An RDD
# is cut into pieces, its partitions, so that many machines can each
# work on a piece.
#
# `parallelize` makes an RDD of {numbers.records} numbers in
# {numbers.partitions} partition(s). Each row here is a partition,
# counted from P0.

# @stop at numbers, show records
# The program itself runs in one place, the driver. It hands out the
# work on partitions as tasks, and `local[…]` gives it {cores} core(s)
# to run them on.
# @ask How many tasks will `sum` run?
# @answer {total.tasks}

# @stop after numbers, show records
# One task for each partition. A core runs one task at a time, so the
# tasks take turns.
#
# A task sees its own partition and nothing else. The first one gets
# {numbers.contents 0}.

# @stop after total.results, show records
# Each task adds up its own numbers and sends just that subtotal to the
# driver. The records themselves stay where they are.

# @stop after total, show records
# The driver adds the subtotals: {total.value}.
#
# Partitions set how finely the work is cut, and cores how much of it
# runs at once. Try it: in Build, change the last argument of
# `parallelize`, and run again.
