# Every order sorted by its price, and a few of them printed from all along the order.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
orders = sc.textFile(sys.argv[1]).map(lambda line: line.split(",")).map(lambda f: (int(f[3]), f[2]))
for (cents, _), _ in orders.sortByKey().zipWithIndex().filter(lambda placed: placed[1] % 100000 == 0).collect():
    print(cents)
