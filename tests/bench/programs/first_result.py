# A script so small that starting is all of its time.
from pyspark import SparkContext

sc = SparkContext.getOrCreate()
words = sc.parallelize(["row row row your boat", "gently down the stream"]).flatMap(lambda line: line.split())
print(sorted(words.map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b).collect()))
