from pyspark.sql import SparkSession
import pyspark.sql.functions as F

spark = SparkSession.builder.appName("Sensors").getOrCreate()
feed = spark.read.json("data/frames-f/sensors.json")
feed.printSchema()
feed.show(truncate=25)

good = spark.read.option("mode", "DROPMALFORMED").schema(
    "device STRING, time TIMESTAMP, reading STRUCT<temp: DOUBLE, humidity: INT>, ok BOOLEAN"
).json("data/frames-f/sensors.json")
flat = good.select("device", "time", "reading.temp", F.col("reading.humidity").alias("rh"), "ok")
flat.show()

flat.where("ok").groupBy(F.date_trunc("hour", "time").alias("hour")) \
    .agg(F.min("temp"), F.max("temp"), F.avg("rh")).orderBy("hour").show()

span = flat.groupBy("device").agg(F.min("time").alias("start"), F.max("time").alias("end"))
span.withColumn("minutes", (F.unix_timestamp("end") - F.unix_timestamp("start")) / 60).orderBy("device").show()

flat.select(F.to_json(F.struct("device", "temp")).alias("message")).show(2, False)
spark.stop()
