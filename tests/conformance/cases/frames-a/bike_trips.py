# Dates and times in bicycle hire records.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("bikes").getOrCreate()
trips = spark.read.csv("data/fr_trips.csv", header=True, inferSchema=True)
trips.printSchema()
trips = (trips
         .withColumn("minutes", F.round((F.unix_timestamp("end_time") - F.unix_timestamp("start_time")) / 60, 1))
         .withColumn("hour", F.hour("start_time"))
         .withColumn("day", F.date_format("start_time", "EEEE"))
         .withColumn("weekend", F.dayofweek("start_time").isin(1, 7)))
trips.select("trip_id", "minutes", "hour", "day", "weekend").show()
trips.groupBy("weekend", "rider").agg(F.avg("minutes"), F.max("km"), F.count("fare")).orderBy("weekend", "rider").show()
trips.groupBy(F.date_trunc("month", "start_time").alias("month")).sum("fare").orderBy("month").show()
trips.select("trip_id", (F.col("end_time") - F.col("start_time")).alias("length")).show(3, truncate=False)
trips.select(F.col("start_time") + F.expr("INTERVAL 2 HOURS"), F.last_day("start_time"), F.weekofyear("start_time")).show(2)
daily = trips.groupBy(F.window("start_time", "1 day")).count().orderBy("window")
daily.show(truncate=False)
first = trips.agg(F.min("start_time")).first()[0]
print(first, first.year, first.strftime("%d %B"))
print(trips.filter(F.col("start_time") >= "2024-04-01").count())
spark.stop()
