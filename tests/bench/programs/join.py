# Orders joined to their customers, and added up by region.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
orders = sc.textFile(sys.argv[1]).map(lambda line: line.split(",")).map(lambda f: (int(f[1]), int(f[3])))
regions = sc.textFile(sys.argv[2]).map(lambda line: line.split(",")).map(lambda f: (int(f[0]), f[2]))
spent = orders.join(regions).map(lambda joined: (joined[1][1], joined[1][0])).reduceByKey(lambda a, b: a + b)
for region, cents in sorted(spent.collect()):
    print(region, cents)
