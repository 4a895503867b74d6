# Clusters points with k-means, starting from a seeded sample and stopping when the centres settle.
import math
from pyspark import SparkContext

K = 3
EPSILON = 1e-3


def squared_distance(p, q):
    return sum((a - b) ** 2 for a, b in zip(p, q))


def closest(p, centres):
    best_index = 0
    best = float("+inf")
    for i in range(len(centres)):
        d = squared_distance(p, centres[i])
        if d < best:
            best, best_index = d, i
    return best_index


sc = SparkContext("local[2]", "k-means")
points = sc.textFile("data/co_points.txt").map(lambda l: tuple(map(float, l.split(" ")))).cache()
centres = points.takeSample(False, K, 7)
print("Start:", centres)

moved = 1.0
rounds = 0
while moved > EPSILON and rounds < 8:
    assigned = points.map(lambda p: (closest(p, centres), (p, 1)))
    sums = assigned.reduceByKey(lambda a, b: ((a[0][0] + b[0][0], a[0][1] + b[0][1]), a[1] + b[1]))
    fresh = sums.mapValues(lambda s: (s[0][0] / s[1], s[0][1] / s[1])).collect()
    moved = sum(math.sqrt(squared_distance(centres[i], c)) for i, c in fresh)
    for i, c in fresh:
        centres[i] = c
    rounds += 1
    print("round %d moved %.4f" % (rounds, moved))

sizes = points.map(lambda p: closest(p, centres)).countByValue()
for i, (x, y) in enumerate(centres):
    print("cluster {0}: ({1:.3f}, {2:.3f}) with {n} points".format(i, x, y, n=sizes[i]))
print("SSE = %.3f" % points.map(lambda p: squared_distance(p, centres[closest(p, centres)])).sum())
