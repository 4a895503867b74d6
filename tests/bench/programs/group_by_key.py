# Each customer's middle order, which needs the whole group.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
orders = sc.textFile(sys.argv[1]).map(lambda line: line.split(",")).map(lambda f: (int(f[1]), int(f[3])))
print(orders.groupByKey().mapValues(lambda cents: sorted(cents)[len(cents) // 2]).values().sum())
