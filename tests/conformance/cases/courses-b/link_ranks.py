# PageRank that keeps pages nobody links to and prints the change per round.
import re
from operator import add
from typing import Iterable, Tuple

from pyspark.sql import SparkSession


def contributions(targets: Iterable[str], rank: float) -> Iterable[Tuple[str, float]]:
    """Splits a page's rank between the pages it links to."""
    share = rank / len(targets)
    for target in targets:
        yield (target, share)


def parse_link(line: str) -> Tuple[str, str]:
    parts = re.split(r"\s+", line)
    return parts[0], parts[1]


spark = SparkSession.builder.appName("LinkRanks").config("spark.default.parallelism", "2").getOrCreate()
sc = spark.sparkContext

edges = sc.textFile("data/co_links.txt").filter(lambda l: l[0] != "#").map(parse_link)
links = edges.distinct().groupByKey().cache()
N = links.count()
ranks = links.mapValues(lambda _: 1.0 / N)
before = ranks.collectAsMap()

for iteration in range(4):
    received = links.join(ranks).flatMap(lambda x: contributions(*x[1])).reduceByKey(add)
    ranks = links.leftOuterJoin(received).mapValues(lambda v: 0.15 / N + 0.85 * (v[1] or 0.0))
    after = ranks.collectAsMap()
    print("round {}: L1 change {:.5f}".format(iteration + 1, sum(abs(after[p] - before[p]) for p in after)))
    before = after

for page, rank in ranks.takeOrdered(N, key=lambda x: -x[1]):
    print("%s has rank: %s." % (page, round(rank, 6)))
spark.stop()
