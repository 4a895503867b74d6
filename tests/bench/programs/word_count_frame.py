# The word count and its top ten as a DataFrame.
import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import desc, explode, split

spark = SparkSession.builder.getOrCreate()
words = spark.read.text(sys.argv[1]).select(explode(split("value", " ")).alias("word"))
for word, count in words.groupBy("word").count().orderBy(desc("count")).take(10):
    print(word, count)
