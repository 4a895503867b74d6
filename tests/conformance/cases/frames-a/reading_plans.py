# Lecture: lazy evaluation and what the optimizer does.
import contextlib
import io
import re
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("plans").getOrCreate()


def plan(df, *mode):
    text = io.StringIO()
    with contextlib.redirect_stdout(text):
        df.explain(*mode)
    print(re.sub(r"#\d+|plan_id=\d+", "", text.getvalue()))


numbers = spark.range(1, 1000, 1, 4)
evens = numbers.withColumn("square", F.col("id") * F.col("id")).filter("id % 2 = 0")
plan(evens)
totals = evens.groupBy((F.col("id") % 3).alias("bucket")).agg(F.sum("square").alias("total"))
plan(totals)
totals.orderBy("bucket").show()

names = spark.createDataFrame([(0, "zero"), (1, "one"), (2, "two")], "bucket long, word string")
joined = totals.join(F.broadcast(names), "bucket")
plan(joined)
joined.orderBy("word").show()
plan(numbers.filter(F.col("id") > 5).select((F.col("id") + 1).alias("next")), True)
spark.stop()
