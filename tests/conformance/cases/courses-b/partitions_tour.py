# Shows how coalesce, repartition and zipping place records in partitions.
from pyspark import SparkContext


def layout(label, rdd):
    print("{:<22}{} -> {}".format(label, rdd.getNumPartitions(), rdd.glom().collect()))


sc = SparkContext(appName="Partitions")
print("default parallelism:", sc.defaultParallelism, "master:", sc.master)

letters = sc.parallelize(list("abcdefghij"))
numbers = sc.range(0, 100, 10)
layout("letters", letters)
layout("numbers", numbers)
layout("coalesce(2)", letters.coalesce(2))
layout("coalesce(8)", letters.coalesce(8))
layout("repartition(3)", letters.repartition(3))
layout("zip", letters.zip(letters.map(ord)))
layout("zipWithUniqueId", letters.zipWithUniqueId())
layout("sum per partition", numbers.mapPartitions(lambda it: [sum(it)]))
layout("empty", sc.emptyRDD())

# a zero value that is not neutral is used once per partition and once more
print(numbers.fold(1, lambda a, b: a + b), "instead of", numbers.sum() + 1)
print(letters.aggregate("|", lambda s, c: s + c, lambda s, t: s + t))

letters.setName("letters").cache()
print(letters.name(), letters.is_cached, letters.getStorageLevel())
letters.unpersist()
print(letters.is_cached)
