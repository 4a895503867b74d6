# Finds frequent item pairs in shopping baskets and prints rules with confidence and lift.
from itertools import combinations
from pyspark import SparkConf, SparkContext
import time

SUPPORT = 4

conf = SparkConf().setAppName("hw2").set("spark.executor.memory", "1g")
sc = SparkContext(conf=conf)
start = time.time()

baskets = sc.textFile("data/co_baskets.txt").map(lambda l: sorted(set(l.strip().split(",")))).persist()
n = baskets.count()

singles = baskets.flatMap(lambda b: [(item, 1) for item in b]) \
                 .reduceByKey(lambda a, b: a + b) \
                 .filter(lambda x: x[1] >= SUPPORT)
frequent = sc.broadcast(singles.collectAsMap())

pairs = baskets.map(lambda b: [i for i in b if i in frequent.value]) \
               .flatMap(lambda b: combinations(b, 2)) \
               .map(lambda p: (p, 1)) \
               .reduceByKey(lambda a, b: a + b) \
               .filter(lambda x: x[1] >= SUPPORT)


def rules(entry):
    (a, b), together = entry
    for left, right in ((a, b), (b, a)):
        confidence = together / frequent.value[left]
        yield left, right, confidence, confidence / (frequent.value[right] / n)


print(n, "baskets,", len(frequent.value), "frequent items,", pairs.count(), "frequent pairs")
best = pairs.flatMap(rules).sortBy(lambda r: (-r[2], r[0], r[1])).take(6)
for rank, (left, right, confidence, lift) in enumerate(best, start=1):
    print(f"{rank}. {left:>6} => {right:<6} conf {confidence:.0%} lift {lift:.2f}")
elapsed = time.time() - start
