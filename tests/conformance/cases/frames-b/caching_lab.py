# Lab: caching and partitions, with the default number of shuffle partitions.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark import StorageLevel

spark = SparkSession.builder.appName("caching").config("spark.sql.shuffle.partitions", "200").getOrCreate()
print(spark.conf.get("spark.sql.shuffle.partitions"))
df = spark.range(0, 10000).withColumn("key", F.col("id") % 7).withColumn("value", F.sqrt("id"))
print(df.rdd.getNumPartitions())
print(df.storageLevel)
df.persist(StorageLevel.MEMORY_ONLY)
print(df.count())
print(df.storageLevel, df.storageLevel.useDisk)
totals = df.groupBy("key").agg(F.round(F.sum("value")).alias("total"))
print(totals.rdd.getNumPartitions())
totals.show(3)
spark.conf.set("spark.sql.shuffle.partitions", 3)
print(df.groupBy("key").count().rdd.glom().map(len).collect())
print(df.coalesce(2).rdd.getNumPartitions(), df.repartition(6).rdd.getNumPartitions())
df.unpersist()
print(df.sample(fraction=0.01, seed=3).count())
train, test = df.randomSplit([0.8, 0.2], seed=1)
print(train.count(), test.count())
df.sampleBy("key", fractions={0: 0.01, 1: 0.005}, seed=2).groupBy("key").count().orderBy("key").show()
spark.stop()
