# The commonest words, once a regular expression has cleaned them and stop words have gone.
import re
import sys

from pyspark.ml.feature import StopWordsRemover
from pyspark.sql import SparkSession

sc = SparkSession.builder.getOrCreate().sparkContext
stop_words = StopWordsRemover().getStopWords()
counts = (sc.textFile(sys.argv[1], 6)
          .flatMap(lambda line: line.strip().split(" "))
          .map(lambda word: re.sub(r"[^A-Za-z]", "", word))
          .filter(lambda word: word not in stop_words)
          .filter(lambda word: word != "")
          .map(lambda word: (word, 1))
          .reduceByKey(lambda a, b: a + b))
print(counts.map(lambda pair: (pair[1], pair[0])).sortByKey(False).take(10))
