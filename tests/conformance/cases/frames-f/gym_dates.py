from pyspark.sql import SparkSession
from pyspark.sql.functions import *

spark = SparkSession.builder.appName("Memberships").getOrCreate()
members = spark.createDataFrame([
    ("Uma", "1990-02-28", "31-01-2024", 1), ("Vik", "2004-12-31", "15-06-2023", 12),
    ("Wen", "1975-07-04", "29-02-2024", 6)], ["name", "born", "joined", "months"])
today = to_date(lit("2024-07-01"))

members = members.withColumn("born", col("born").cast("date")).withColumn("joined", to_date(col("joined"), "dd-MM-yyyy"))
members.select("name", year("born"), month("born"), dayofmonth("born"), dayofyear("born"), weekofyear("born")).show()

members = members.withColumn("age", floor(months_between(today, col("born")) / 12)) \
    .withColumn("ends", expr("add_months(joined, months)")) \
    .withColumn("active", col("ends") >= today)
members.show()

members.select("name", last_day("joined").alias("first_bill"), next_day("joined", "Mon").alias("induction"),
               date_sub("ends", 7).alias("reminder"), trunc("joined", "year").alias("year"),
               date_format("joined", "EEEE, MMMM d").alias("pretty")).show(truncate=False)
members.select("name", (col("joined") + expr("INTERVAL 30 DAYS")).alias("trial_end")).show()
spark.stop()
