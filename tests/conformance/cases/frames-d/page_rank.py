# PageRank in DataFrames.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
links = spark.createDataFrame([("a", "b"), ("a", "c"), ("b", "c"), ("c", "a")], ["src", "dst"])
degrees = links.groupBy("src").count()
weighted = links.join(degrees, "src")
ranks = links.select(F.col("src").alias("page")).distinct().withColumn("rank", F.lit(1.0))
for _ in range(2):
    shares = weighted.join(ranks, weighted.src == ranks.page).select(F.col("dst").alias("page"), (F.col("rank") / F.col("count")).alias("share"))
    ranks = shares.groupBy("page").agg((0.15 + 0.85 * F.sum("share")).alias("rank"))
ranks.select("page", F.round("rank", 3)).orderBy("page").show()
