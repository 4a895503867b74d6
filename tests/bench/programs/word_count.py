# The word count as the blocks write it, with its top ten.
import sys

from pyspark import SparkContext

sc = SparkContext.getOrCreate()
top = (sc.textFile(sys.argv[1])
       .flatMap(lambda line: line.split())
       .map(lambda word: (word, 1))
       .reduceByKey(lambda a, b: a + b)
       .map(lambda pair: (pair[1], pair[0]))
       .sortByKey(False)
       .map(lambda pair: (pair[1], pair[0]))
       .take(10))
for word, count in top:
    print(word, count)
