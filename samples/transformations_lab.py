# Transformations and actions
# Nothing runs until you ask for a
# result. See map and filter wait, and
# collect and count set them going.
from pyspark import SparkContext

sc = SparkContext("local[4]", "Lab")

def minus_one(n):
    return n - 1

def below_ten(n):
    return n < 10

ints = sc.parallelize(range(1, 1001), 4)

# A transformation only adds to the plan.
lowered = ints.map(minus_one)
print(lowered.toDebugString().decode())

# An action runs a task per partition.
values = lowered.collect()
print(values[0], "to", values[-1])
print(ints.count(), lowered.count())

# A named function or a lambda will do.
small = lowered.filter(below_ten)
print(small.collect())
same = lowered.filter(lambda n: n < 10)
print(same.collect())

evens = (lowered
  .filter(lambda n: n % 2 == 0)
  .filter(lambda n: 10 < n < 30))
print(evens.collect())
