from pyspark.sql import SparkSession
from pyspark import StorageLevel
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Partitions lab").config("spark.sql.shuffle.partitions", "3").getOrCreate()
print(spark.conf.get("spark.sql.shuffle.partitions"))

df = spark.range(0, 100, 1, 5).withColumn("bucket", F.col("id") % 4)
df.groupBy(F.spark_partition_id().alias("partition")).count().orderBy("partition").show()

by_bucket = df.repartition("bucket").persist(StorageLevel.MEMORY_AND_DISK)
print(by_bucket.is_cached, by_bucket.count(), by_bucket.rdd.getNumPartitions())
totals = by_bucket.groupBy("bucket").agg(F.sum("id").alias("total"))
totals.orderBy("bucket").show()

totals.orderBy("bucket").coalesce(1).write.csv("out/totals", header=True, mode="overwrite")
spark.read.text("out/totals").show()

df.filter("id < 3").select(F.format_string("row %d", "id")).write.mode("overwrite").text("out/rows")
df.filter("id > 97").select(F.format_string("row %d", "id")).write.mode("append").text("out/rows")
print(sorted(r.value for r in spark.read.text("out/rows").collect()))
by_bucket.unpersist()
print(by_bucket.is_cached)
spark.stop()
