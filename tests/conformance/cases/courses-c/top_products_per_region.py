# Keeps the two best-selling products of each region without grouping everything.
import ast
from pyspark import SparkContext

N = 2


def keep_top(best, item):
    best.append(item)
    best.sort(reverse=True)
    del best[N:]
    return best


def merge_top(left, right):
    return sorted(left + right, reverse=True)[:N]


sc = SparkContext(appName="TopPerRegion")
rows = sc.textFile("data/co_sales.csv").map(lambda l: l.split(",")).filter(lambda r: r[4].isnumeric())

units = rows.map(lambda r: ((r[1], r[2]), int(r[4]))).reduceByKey(lambda a, b: a + b, numPartitions=3)
top = units.map(lambda x: (x[0][0], (x[1], x[0][1]))).aggregateByKey([], keep_top, merge_top)
top.saveAsTextFile("top_products")

saved = sc.textFile("top_products")
print(saved.getNumPartitions(), "partitions read back")
for line in sorted(saved.collect()):
    print(line)

for region, best in sorted(top.collect()):
    for place, (n, product) in enumerate(best, 1):
        print(f"{region if place == 1 else '':6}{place}. {product} x{n}")
