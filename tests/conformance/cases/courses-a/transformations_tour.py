# Lab 1: a walk through the basic transformations and actions.
from pyspark import SparkContext
sc = SparkContext("local[3]", "Lab 1")

numbers = sc.parallelize(range(1, 13))
print(type(numbers.collect()), numbers.getNumPartitions())
print("glom      ", numbers.glom().collect())
print("map       ", numbers.map(lambda x: x * x).take(5))
print("filter    ", numbers.filter(lambda x: not x % 3).collect())
print("flatMap   ", numbers.flatMap(lambda x: range(x % 3)).collect())
print("distinct  ", numbers.map(lambda x: x % 5).distinct().collect())
print("sample    ", numbers.sample(False, 0.5, 11).collect())
print("groupBy   ", [(k, list(v)) for k, v in numbers.groupBy(lambda x: "even" if x % 2 == 0 else "odd").collect()])

other = sc.parallelize([10, 11, 12, 13, 14], 2)
print("union     ", numbers.union(other).count())
print("intersect ", numbers.intersection(other).collect())
print("subtract  ", other.subtract(numbers).collect())
print("cartesian ", other.cartesian(sc.parallelize("ab", 1)).take(4))

# actions
print("first     ", numbers.first())
print("top       ", numbers.top(3))
print("ordered   ", numbers.takeOrdered(3, key=lambda x: abs(x - 7)))
print("fold      ", numbers.fold(1, lambda a, b: a * b))
print("aggregate ", numbers.aggregate((0, 0), lambda acc, x: (acc[0] + x, acc[1] + 1), lambda a, b: (a[0] + b[0], a[1] + b[1])))
print("isEmpty   ", numbers.filter(lambda x: x > 99).isEmpty())
sc.stop()
