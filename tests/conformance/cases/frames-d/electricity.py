# Hourly meter readings.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
meter = spark.range(72).select(
    F.expr("timestamp'2024-06-01 00:00:00' + make_interval(0, 0, 0, 0, id)").alias("at"),
    ((F.col("id") * 13 % 7) / 4 + 0.5).alias("kwh"))
meter.show(3)
daily = meter.groupBy(F.to_date("at").alias("day")).agg(F.sum("kwh").alias("kwh"), F.stddev_pop("kwh").alias("spread"))
daily.select("day", "kwh", F.round("spread", 3)).orderBy("day").show()
night = F.hour("at").between(0, 6)
meter.groupBy(F.when(night, "night").otherwise("day").alias("rate")).agg(F.round(F.avg("kwh"), 2)).sort("rate").show()
