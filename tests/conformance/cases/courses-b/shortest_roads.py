# Shortest distances from one town by repeated relaxation, keeping the route.
import math
from pyspark import SparkConf, SparkContext

SOURCE = "A"

sc = SparkContext(conf=SparkConf().setAppName("sssp").setMaster("local[2]"))


def parse(line):
    a, b, km = line.split()
    return a, (b, int(km))


roads = sc.textFile("data/co_roads.txt").map(parse).partitionBy(2).cache()
towns = roads.flatMap(lambda r: [r[0], r[1][0]]).distinct()
best = towns.map(lambda t: (t, (0, [t]) if t == SOURCE else (math.inf, [])))

previous = None
rounds = 0
while True:
    offers = roads.join(best).values() \
        .filter(lambda x: not math.isinf(x[1][0])) \
        .map(lambda x: (x[0][0], (x[1][0] + x[0][1], x[1][1] + [x[0][0]])))
    best = best.union(offers).reduceByKey(min, 2).cache()
    distances = best.mapValues(lambda v: v[0]).collectAsMap()
    if distances == previous:
        break
    previous = distances
    rounds += 1
    print(rounds, dict(sorted(distances.items())))

for town, (km, route) in sorted(best.collect()):
    print("{town}: {km:>2} km via {route}".format(town=town, km=km, route="->".join(route)))
