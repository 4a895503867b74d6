# How many different pairs of a customer and a product there are.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
print(sc.textFile(sys.argv[1]).map(lambda line: line.split(",")).map(lambda f: (int(f[1]), f[2])).distinct().count())
