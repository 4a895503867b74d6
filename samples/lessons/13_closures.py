# @lesson Closures and accumulators
# Tasks work on copies of your variables.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Closures")
numbers = sc.parallelize(range(1, 7), 3)

seen = 0
def note(n):
    global seen
    seen += 1

numbers.foreach(note)
print(seen)

# @stop before foreach, show code
# `foreach` calls `note` on each of {numbers.records} number(s), and
# `note` adds one to `seen`.
# @ask What will `print(seen)` show?
# @answer {printed}

# @stop after foreach, show code
# A function is sent to the tasks with a copy of each variable that it uses.
# That package is its closure. The tasks counted in their copies, and the
# driver's `seen` never changed.

tally = sc.accumulator(0)
def double(n):
    tally.add(1)
    return 2 * n

doubled = numbers.map(double)
once = doubled.sum()
print(tally.value)

# @stop after once, show records
# An accumulator is made for this. Each task adds to its own copy and sends
# that back with its result, so the driver's `tally` is now {printed}.

twice = doubled.min()
print(tally.value)

# @stop after once, show records
# Next, `min` is called on the same RDD.
# @ask What will `tally` be after that?
# @answer {printed}

# @stop after twice, show records
# `doubled` is not cached, so `double` ran again on every record, and
# counted again.
#
# In a transformation, an accumulator counts the work that was done. For an
# exact count of records, add to it in an action such as `foreach`.
