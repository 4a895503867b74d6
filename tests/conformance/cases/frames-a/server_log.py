# Parsing a web server's log.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("logs").getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", "2")
lines = spark.read.text("data/fr_server.log")
pattern = r'^(\S+) \S+ \S+ \[([^\]]+)\] "(\w+) (\S+) [^"]*" (\d{3}) (\S+)$'
logs = lines.select(
    F.regexp_extract("value", pattern, 1).alias("host"),
    F.to_timestamp(F.regexp_extract("value", pattern, 2), "dd/MMM/yyyy:HH:mm:ss Z").alias("time"),
    F.regexp_extract("value", pattern, 3).alias("method"),
    F.regexp_extract("value", pattern, 4).alias("path"),
    F.regexp_extract("value", pattern, 5).cast("integer").alias("status"),
    F.regexp_extract("value", pattern, 6).try_cast("long").alias("bytes")).cache()
print(logs.count(), logs.is_cached)
logs.show(truncate=False)
logs.groupBy("status").count().sort("status").show()
logs.filter(logs.status >= 400).groupBy("path").count().sort(F.desc("count"), "path").show(3)
logs.groupBy(F.to_date("time").alias("day")).agg(
    F.countDistinct("host").alias("hosts"),
    F.format_number(F.sum("bytes") / 1024, 2).alias("kb"),
    F.sum(F.when(F.col("status") >= 400, 1).otherwise(0)).alias("errors")).orderBy("day").show()
for row in logs.groupBy("host").agg(F.max("time").alias("last")).orderBy("host").collect():
    print(f"{row['host']:<10} {row['last']}")
logs.unpersist()
spark.stop()
