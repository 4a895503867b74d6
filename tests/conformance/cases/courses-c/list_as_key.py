# Counts pairs of items bought together, but uses a list as the key.
# fails: TypeError
from pyspark import SparkConf, SparkContext

sc = SparkContext(conf=SparkConf().setAppName("ItemPairs"))


def item_pairs(basket):
    pairs = []
    for i in range(len(basket)):
        for j in range(i + 1, len(basket)):
            pairs.append((sorted([basket[i], basket[j]]), 1))
    return pairs


baskets = sc.textFile("data/co_baskets.txt").map(lambda line: line.split(","))
pairs = baskets.flatMap(item_pairs)
print("Pairs found:", pairs.count())
print("For example:", pairs.take(2))

counts = pairs.reduceByKey(lambda a, b: a + b)
for pair, n in counts.top(5, key=lambda x: x[1]):
    print(pair, n)
