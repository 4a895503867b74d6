# Top words chart
# Clean a text, drop its stop words, and
# draw the ten commonest as a bar chart.
import re

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from pyspark.ml.feature import StopWordsRemover
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[3]").getOrCreate()
sc = spark.sparkContext
dull = set(StopWordsRemover().getStopWords())

lines = sc.textFile("data/rhymes.txt", 6)
counts = (lines
  .flatMap(lambda line: line.lower().split())
  .map(lambda word: re.sub(r"[^a-z'-]", "", word))
  .filter(lambda word: word and word not in dull)
  .map(lambda word: (word, 1))
  .reduceByKey(lambda a, b: a + b))
top = counts.takeOrdered(10, lambda pair: (-pair[1], pair[0]))

table = pd.DataFrame(top, columns=["Word", "Count"])
print(table)
plt.figure(figsize=(10, 5))
sns.barplot(table, x="Word", y="Count", hue="Word", palette="YlOrBr_r")
plt.title("Top words in six nursery rhymes")
plt.show()
