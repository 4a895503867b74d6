# Labels the connected components of a graph by spreading the smallest id.
from pyspark import SparkConf, SparkContext

conf = SparkConf()
conf.setAppName("Components")
conf.set("spark.default.parallelism", 3)
sc = SparkContext.getOrCreate(conf)

edges = sc.textFile("data/co_edges.txt").map(lambda l: l.split()).map(lambda p: (int(p[0]), int(p[1])))
edges = edges.flatMap(lambda e: (e, (e[1], e[0]))).cache()
labels = edges.keys().distinct().map(lambda v: (v, v))

changed = 1
iteration = 0
while changed:
    iteration += 1
    offered = edges.join(labels).map(lambda x: x[1]).reduceByKey(min)
    compared = labels.join(offered).cache()
    changed = compared.filter(lambda x: x[1][1] < x[1][0]).count()
    labels = compared.mapValues(min)
    print("Iteration", iteration, "changed", changed, "label" + ("" if changed == 1 else "s"))

groups = labels.map(lambda x: (x[1], x[0])).groupByKey().map(lambda x: sorted(x[1])).collect()
groups.sort(key=len, reverse=True)
for number, members in enumerate(groups):
    print(f"Group {chr(ord('A') + number)}: {members}")
