# Classifies new students with k nearest neighbours after scaling the features.
from collections import Counter
from math import sqrt
from pyspark.sql import SparkSession

K = 5
LABELS = {0: "fail", 1: "pass"}

spark = SparkSession.builder \
    .master("local[2]") \
    .appName("kNN") \
    .getOrCreate()
sc = spark.sparkContext

train = sc.textFile("data/co_exam.csv").map(lambda l: l.split(",")).map(lambda f: (int(f[0]), [float(v) for v in f[1:]]))
lows = train.values().reduce(lambda a, b: list(map(min, a, b)))
highs = train.values().reduce(lambda a, b: list(map(max, a, b)))
print("ranges:", list(zip(lows, highs)))

scale = lambda v: [(x - lo) / (hi - lo) for x, lo, hi in zip(v, lows, highs)]
distance = lambda u, v: sqrt(sum(pow(a - b, 2) for a, b in zip(scale(u), scale(v))))

queries = sc.parallelize([("Mina", [8.0, 7.5]), ("Noor", [1.5, 5.0]), ("Otto", [5.0, 6.5])], 1)
neighbours = queries.cartesian(train) \
    .map(lambda p: (p[0][0], (distance(p[0][1], p[1][1]), p[1][0]))) \
    .groupByKey() \
    .mapValues(lambda found: sorted(found)[:K])

for name, nearest in neighbours.collect():
    (label, votes), = Counter(l for _, l in nearest).most_common(1)
    print("%s will probably %s (%d of %d votes, nearest at %.3f)" % (name, LABELS[label], votes, K, nearest[0][0]))
spark.stop()
