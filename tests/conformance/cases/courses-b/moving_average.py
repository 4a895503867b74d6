# Three-day moving average of closing prices, using a secondary sort.
from collections import deque
from itertools import groupby
from pyspark import SparkContext
from pyspark.rdd import portable_hash

WINDOW = 3


def moving_averages(partition):
    for symbol, rows in groupby(partition, key=lambda row: row[0][0]):
        window = deque(maxlen=WINDOW)
        for (_, day), close in rows:
            window.append(close)
            if len(window) == WINDOW:
                yield symbol, day, sum(window) / WINDOW


def skip_header(index, lines):
    if index == 0:
        next(lines)
    return lines


sc = SparkContext("local[4]", "MovingAverage")
prices = sc.textFile("data/co_stocks.csv").mapPartitionsWithIndex(skip_header) \
    .map(lambda l: l.split(",")) \
    .map(lambda f: ((f[0], f[1]), float(f[3])))

ordered = prices.repartitionAndSortWithinPartitions(
    numPartitions=3,
    partitionFunc=lambda key: portable_hash(key[0]))

print("rows per partition:", ordered.glom().map(len).collect())
for row in ordered.mapPartitions(moving_averages).collect():
    print("%s %s %8.3f" % row)
