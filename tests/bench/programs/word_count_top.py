# The word count with its top ten picked without sorting the rest, as the peers' queries do.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
counts = (sc.textFile(sys.argv[1])
          .flatMap(lambda line: line.split())
          .map(lambda word: (word, 1))
          .reduceByKey(lambda a, b: a + b))
for word, count in counts.top(10, key=lambda pair: pair[1]):
    print(word, count)
