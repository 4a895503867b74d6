# Counts triangles per node and each node's clustering coefficient.
from itertools import combinations
from pyspark import SparkConf, SparkContext


def read_edges(sc, path):
    pairs = sc.textFile(path).map(lambda line: [int(n) for n in line.split()])
    return pairs.filter(lambda e: e[0] != e[1]).map(lambda e: (min(e), max(e))).distinct()


def main():
    sc = SparkContext(conf=SparkConf().setAppName("Triangles"))
    edges = read_edges(sc, "data/co_edges.txt").cache()

    neighbours = edges.flatMap(lambda e: [e, (e[1], e[0])]).groupByKey().mapValues(set)
    wedges = neighbours.flatMap(lambda x: ((pair, x[0]) for pair in combinations(sorted(x[1]), 2)))
    closed = wedges.join(edges.map(lambda e: (e, None)))
    per_node = closed.map(lambda x: (x[1][0], 1)).reduceByKey(lambda a, b: a + b)
    print("Triangles:", per_node.values().sum() // 3)

    print("{:>4} {:>6} {:>9} {:>6}".format("node", "degree", "triangles", "cc"))
    for node, (degree, t) in neighbours.mapValues(len).leftOuterJoin(per_node).sortByKey().collect():
        t = t if t is not None else 0
        try:
            cc = "%.3f" % (2 * t / (degree * (degree - 1)))
        except ZeroDivisionError:
            cc = "n/a"
        print("{:>4} {:>6} {:>9} {:>6}".format(node, degree, t, cc))
    sc.stop()


main()
