# The whole form of toDebugString, with only the script's folder and the cache's size left out.
import re

from pyspark import SparkContext

sc = SparkContext(appName="lineage")


def show(rdd):
    text = rdd.toDebugString().decode()
    print(re.sub(r"MemorySize: .*", "", re.sub(r" /\S*/", " ", text)))


print(sc.parallelize(range(1, 1001), 5).map(lambda n: n - 1).toDebugString())
pairs = sc.parallelize([("a", 1), ("b", 2)], 2)
counts = sc.textFile("data/humpty.txt").flatMap(str.split).map(lambda w: (w, 1)).reduceByKey(max, 12)
counts.collect()
for rdd in counts.join(pairs), pairs.union(pairs), pairs.repartition(3), pairs.zip(pairs.keys()), counts.sortByKey():
    show(rdd)
keys = pairs.keys().cache().setName("keys")
keys.count()
show(keys.map(str).distinct())
show(keys)
sc.setCheckpointDir("checkpoints")
saved = counts.map(str)
saved.checkpoint()
print(saved.count(), saved.isCheckpointed(), saved.count())
show(saved)
counts.cleanShuffleDependencies(True)
print(counts.count())
