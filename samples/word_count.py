# Word count
# Which words come up most? Watch equal
# words meet in a shuffle, then see the
# counts sorted.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Words")

lines = sc.parallelize([
    "to be or not to be",
    "to see or not to see",
    "be here to see",
], 3)
counts = (lines
  .flatMap(lambda line: line.split())
  .map(lambda word: (word, 1))
  .reduceByKey(lambda a, b: a + b))
ranked = (counts
  .map(lambda pair: (pair[1], pair[0]))
  .sortByKey(ascending=False)
  .map(lambda pair: (pair[1], pair[0])))
# chart: title="Top words" ylabel="Count"
print(ranked.take(5))
