from pyspark import SparkContext

sc = SparkContext.getOrCreate()
start = 1_700_000_000_000_000_001
print(sc.parallelize([start, start + 3, start + 4, start + 9], 2).histogram(3))
print(sc.parallelize([start, start + 3, start + 4, start + 9], 2).histogram([start, start + 4, start + 8]))
print(sc.parallelize([0, 2**62, 2**70], 2).histogram(4))
print(sc.parallelize([0, 19, 1e30], 2).histogram(2))
print(sc.parallelize([1, 2, 7.0], 2).histogram(3))
print(sc.parallelize([1.0, 2, 7], 2).histogram(3))
print(sc.parallelize([1, 2, 8], 2).histogram(3))
print(sc.parallelize([start, start + 3, start + 4], 2).histogram([start, start + 1, start + 8]))
print(sc.parallelize([1, 2**70], 2).mean())
