# CSV parsed in a def, and an average for each key.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()


def parse(line):
    fields = line.split(",")
    product = fields[2]
    cents = float(fields[3])
    return (product, cents)


totals = (sc.textFile(sys.argv[1])
          .map(parse)
          .mapValues(lambda cents: (cents, 1))
          .reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1])))
for product, average in sorted(totals.mapValues(lambda total: total[0] / total[1]).collect())[:10]:
    print(product, int(average))
