# Splitting a click stream into sessions.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.window import Window
from datetime import datetime

spark = SparkSession.builder.appName("sessions").getOrCreate()
clicks = spark.createDataFrame([
    ("u1", datetime(2024, 5, 1, 9, 0), "home"), ("u1", datetime(2024, 5, 1, 9, 5), "search"),
    ("u1", datetime(2024, 5, 1, 11, 0), "home"), ("u1", datetime(2024, 5, 1, 11, 2), "basket"),
    ("u2", datetime(2024, 5, 1, 9, 30), "home"), ("u2", datetime(2024, 5, 2, 9, 31), "help"),
], "user string, at timestamp, page string")

w = Window.partitionBy("user").orderBy("at")
clicks = clicks.withColumn("gap", F.col("at").cast("long") - F.lag("at").over(w).cast("long"))
clicks = clicks.withColumn("new", (F.col("gap").isNull() | (F.col("gap") > 1800)).cast("int"))
clicks = clicks.withColumn("session", F.concat_ws("-", "user", F.sum("new").over(w)))
clicks.show()
sessions = clicks.groupBy("session").agg(
    F.min("at").alias("start"), F.max("at").alias("end"), F.collect_list("page").alias("path"))
sessions.withColumn("path", F.array_join("path", " > ")).orderBy("session").show(truncate=False)
hour = Window.partitionBy("user").orderBy(F.col("at").cast("long")).rangeBetween(-3600, 0)
clicks.select("user", "page", F.count("*").over(hour).alias("last_hour"), F.first("page").over(w).alias("entry")).show()
clicks.select(F.from_utc_timestamp("at", "Europe/Paris").alias("paris"), F.date_format("at", "hh:mm a")).show(2)
spark.stop()
