# coalesce once Spark knows where partitions are, trees of merges, and the order of cartesian.
from operator import add

from pyspark import SparkContext

sc = SparkContext(appName="placement")
placed = sc.parallelize([(n, n) for n in range(10)], 2).partitionBy(10)
print(placed.coalesce(4).keys().glom().collect())
print(placed.coalesce(4).keys().glom().collect())
numbers = sc.parallelize(range(40), 20)
print(numbers.treeReduce(add), numbers.treeAggregate(1, add, add, 3))
print(sc.parallelize(range(4), 1).map(abs).cartesian(sc.parallelize("abcd", 2)).collect())
print(numbers.takeSample(True, 5, 2), sc.parallelize([3, 1, 2], 2).sortBy(abs, numPartitions=1).collect())
late = numbers.map(abs)
child = late.map(str)
late.cache()
print(child.count(), late.count(), child.count())
