# Breadth-first search between two heroes, with an accumulator that signals a hit.
from pyspark import SparkConf, SparkContext

sc = SparkContext(conf=SparkConf().setMaster("local").setAppName("Separation"))

START, TARGET = 1, 11
INFINITY = 9999
RANK = {"NEW": 0, "FRONTIER": 1, "DONE": 2}
hits = sc.accumulator(0)


def to_node(line):
    hero, *others = [int(x) for x in line.split()]
    if hero == START:
        return hero, (others, 0, "FRONTIER")
    return hero, (others, INFINITY, "NEW")


def expand(node):
    hero, (others, distance, state) = node
    out = []
    if state == "FRONTIER":
        for other in others:
            if other == TARGET:
                hits.add(1)
            out.append((other, ([], distance + 1, "FRONTIER")))
        state = "DONE"
    out.append((hero, (others, distance, state)))
    return out


def merge(a, b):
    edges = []
    edges.extend(a[0])
    edges.extend(b[0])
    state = a[2] if RANK[a[2]] >= RANK[b[2]] else b[2]
    return edges, min(a[1], b[1]), state


graph = sc.textFile("data/co_hero_graph.txt").map(to_node)
for step in range(1, 11):
    print("Round " + str(step))
    expanded = graph.flatMap(expand)
    print("  processing", expanded.count(), "values")
    if hits.value > 0:
        print(f"Reached hero {TARGET} in {step} steps from {hits.value} direction(s)")
        break
    graph = expanded.reduceByKey(merge)
else:
    print("Not connected")
