# The word count and its top ten in SQL.
import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.read.text(sys.argv[1]).createOrReplaceTempView("lines")
top = spark.sql("""
    SELECT word, count(*) AS n
    FROM (SELECT explode(split(value, ' ')) AS word FROM lines)
    GROUP BY word ORDER BY n DESC LIMIT 10""")
for word, count in top.collect():
    print(word, count)
