# Multiplies two sparse matrices with a join on the shared index.
from pyspark import SparkContext
from operator import add, itemgetter

sc = SparkContext.getOrCreate()

entries = sc.textFile("data/co_matrices.csv").map(lambda l: l.split(","))
entries = entries.map(lambda e: (e[0], int(e[1]), int(e[2]), int(e[3])))

A = entries.filter(lambda e: e[0] == 'A').map(lambda e: (e[2], (e[1], e[3])))  # (j, (i, a_ij))
B = entries.filter(lambda e: e[0] == 'B').map(lambda e: (e[1], (e[2], e[3])))  # (j, (k, b_jk))

products = A.join(B).values().map(lambda p: ((p[0][0], p[1][0]), p[0][1] * p[1][1]))
C = products.reduceByKey(add)
print("partitions:", C.getNumPartitions())

cells = C.collect()
print(cells)

rows = max(map(itemgetter(0), C.keys().collect())) + 1
cols = max(k for (_, k), _ in cells) + 1
dense = [[0] * cols for _ in range(rows)]
for (i, k), value in cells:
    dense[i][k] = value

for row in dense:
    print("[", *(str(v).rjust(5) for v in row), "]")
print("transposed:", list(zip(*dense)))
