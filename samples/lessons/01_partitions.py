# @lesson Partitions and tasks
# One collection, cut into pieces, with a task for each.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Partitions")

numbers = sc.parallelize(range(1, 13), 4)
total = numbers.sum()
print(total)

# @stop at numbers, show records
# Spark shares work on data among many machines. It calls a collection
# an RDD, its items records, and the pieces that it is cut into
# partitions.
#
# `parallelize` plans an RDD of {numbers.records} numbers in
# {numbers.partitions} partition(s): the rows here, from P0. Spark only
# notes the plan, the lineage, until it is asked for a result.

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
