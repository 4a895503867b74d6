from pyspark.sql import SparkSession
from pyspark.sql.functions import regexp_extract, col, to_timestamp, hour, when, desc, sum as _sum

spark = SparkSession.builder.appName("Web log").getOrCreate()
base = spark.read.text("data/frames-e/web.log")

logs = base.select(
    regexp_extract("value", r"^(\S+)", 1).alias("host"),
    to_timestamp(regexp_extract("value", r"\[(.*?)\]", 1), "dd/MMM/yyyy:HH:mm:ss Z").alias("time"),
    regexp_extract("value", r'"(\w+) (\S+)', 1).alias("method"),
    regexp_extract("value", r'"(\w+) (\S+)', 2).alias("path"),
    regexp_extract("value", r'" (\d{3})', 1).cast("integer").alias("status"),
    regexp_extract("value", r"(\S+)$", 1).alias("size"))
logs = logs.withColumn("size", when(col("size") == "-", 0).otherwise(col("size").cast("long")))
logs.printSchema()
logs.show(truncate=False)

logs.groupBy("status").count().sort("status").show()
logs.filter(col("status") >= 400).groupBy("path").count().sort(desc("count")).show()
logs.groupBy(hour("time").alias("hour")).agg(_sum("size").alias("bytes")).sort("hour").show()
print("Distinct hosts:", logs.select("host").distinct().count())
spark.stop()
