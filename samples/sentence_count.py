# Sentence count
# Cut a text file into sentences, count
# the repeats, and list them from the
# rarest to the most common.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Repeats")

lines = sc.textFile("data/quay.txt", 2)
counts = (lines
  .flatMap(lambda line: [s.strip() for s in line.split(".") if s.strip()])
  .map(lambda word: (word, 1))
  .reduceByKey(lambda a, b: a + b))
ranked = (counts
  .map(lambda pair: (pair[1], pair[0]))
  .sortByKey()
  .map(lambda pair: (pair[1], pair[0])))
print(ranked.collect())
