from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Baskets").getOrCreate()
baskets = spark.createDataFrame([
    (1, "milk,bread,eggs"), (2, "bread,jam"), (3, "milk,bread,jam,milk"), (4, "eggs"), (5, "milk,eggs")], ["id", "text"])
baskets = baskets.select("id", F.array_distinct(F.split("text", ",")).alias("items"))

baskets.select("id", F.size("items"), F.array_join("items", "+"), F.slice("items", 1, 2),
               F.array_intersect("items", F.array(F.lit("milk"), F.lit("jam"))).alias("promo")).show(truncate=False)
baskets.select("id", F.posexplode("items")).where("id < 3").show()

items = baskets.select("id", F.explode("items").alias("item"))
left = items.withColumnRenamed("item", "a")
right = items.withColumnRenamed("item", "b")
pairs = left.join(right, "id").filter(F.col("a") < F.col("b")).groupBy("a", "b").count()

n = baskets.count()
pairs.withColumn("support", F.col("count") / n).orderBy(F.desc("count"), "a", "b").show()
baskets.select(F.transform("items", lambda x: F.upper(x)).alias("loud")).show(2, False)
spark.stop()
