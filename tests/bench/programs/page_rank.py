# Ten rounds of PageRank.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()


def shares(targets, rank):
    for target in targets:
        yield (target, rank / len(targets))


links = sc.textFile(sys.argv[1]).map(lambda line: tuple(line.split())).groupByKey().mapValues(list).cache()
ranks = links.mapValues(lambda _: 1.0)
for _ in range(10):
    received = links.join(ranks).flatMap(lambda page: shares(page[1][0], page[1][1]))
    ranks = received.reduceByKey(lambda a, b: a + b).mapValues(lambda total: 0.15 + 0.85 * total)
for page, rank in ranks.top(5, key=lambda pair: pair[1]):
    print(page, round(rank, 2))
links.unpersist()
