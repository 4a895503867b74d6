# Recommends new friends by the number of friends that two users share.
import itertools
from collections import Counter
from pyspark import SparkConf, SparkContext


def candidate_pairs(entry):
    user, friends = entry
    known = [((user, f), float("-inf")) for f in friends]
    shared = [(pair, 1) for pair in itertools.permutations(friends, 2)]
    return known + shared


def best(candidates, n=3):
    return [who for who, _ in sorted(candidates, key=lambda c: (-c[1], c[0]))[:n]]


def main(sc):
    edges = sc.textFile("data/co_edges.txt").map(lambda l: tuple(int(v) for v in l.split()))
    adjacency = (edges + edges.map(lambda e: e[::-1])).groupByKey().mapValues(list).cache()

    suggestions = (
        adjacency.flatMap(candidate_pairs)
        .reduceByKey(lambda a, b: a + b)
        .filter(lambda kv: kv[1] > 0)
        .map(lambda kv: (kv[0][0], (kv[0][1], kv[1])))
        .groupByKey()
        .mapValues(best)
    )
    for user, picks in sorted(suggestions.collect()):
        print("{}\t{}".format(user, ",".join(map(str, picks))))

    print("degrees:", Counter(adjacency.values().map(len).collect()))


if __name__ == '__main__':
    context = SparkContext(conf=SparkConf())
    try:
        main(context)
    finally:
        context.stop()
