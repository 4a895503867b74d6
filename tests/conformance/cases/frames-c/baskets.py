# Items that are bought together.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("baskets").getOrCreate()
baskets = spark.createDataFrame([
    (1, ["bread", "milk"]), (2, ["bread", "jam", "tea", "bread"]), (3, ["milk", "jam", "tea"]), (4, ["bread", "milk", "jam"])],
    ["id", "items"]).withColumn("items", F.array_distinct("items"))
total = baskets.count()
items = baskets.select("id", F.explode("items").alias("item"))
support = items.groupBy("item").agg((F.count("*") / total).alias("support"))
support.orderBy("item").show()

a = items.withColumnRenamed("item", "a")
b = items.withColumnRenamed("item", "b")
pairs = a.join(b, "id").filter("a < b").groupBy("a", "b").count().filter(F.col("count") >= 2)
rules = pairs.join(support, pairs.a == support.item).select(
    "a", "b", F.round(F.col("count") / total / F.col("support"), 2).alias("confidence"))
rules.orderBy(F.desc("confidence"), "a", "b").show()
baskets.select(
    F.slice("items", 1, 2), F.array_position("items", "jam"),
    F.filter("items", lambda x: F.length(x) > 3).alias("long"),
    F.array_except("items", F.array(F.lit("bread"))).alias("rest")).show(truncate=False)
spark.stop()
