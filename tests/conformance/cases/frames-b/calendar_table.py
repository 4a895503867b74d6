# A table of days, to fill the gaps in a series.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import Window

spark = SparkSession.builder.appName("calendar").getOrCreate()
days = spark.sql("SELECT explode(sequence(to_date('2024-02-26'), to_date('2024-03-03'), interval 1 day)) AS day")
stock = spark.createDataFrame([("2024-02-26", 10), ("2024-02-29", 7), ("2024-03-02", 12)], ["day", "level"]) \
    .withColumn("day", F.col("day").cast("date"))
so_far = Window.orderBy("day").rowsBetween(Window.unboundedPreceding, 0)
filled = days.join(stock, "day", "left").withColumn("filled", F.last("level", ignorenulls=True).over(so_far))
filled.show()
days.select(
    "day", F.year("day").alias("y"), F.quarter("day").alias("q"), F.date_format("day", "E").alias("name"),
    F.trunc("day", "month").alias("first"), F.next_day("day", "Mon").alias("monday"),
    F.date_sub("day", 7).alias("week_ago"), (F.col("day") - F.lit("2024-01-01").cast("date")).alias("since")).show(3)
spark.range(1).select(
    F.to_date(F.lit("1 March 2024"), "d MMMM yyyy"),
    F.unix_timestamp(F.lit("2024-03-01"), "yyyy-MM-dd"),
    F.make_date(F.lit(2024), F.lit(2), F.lit(29)),
    F.try_to_timestamp(F.lit("soon"))).show()
print(days.select(F.current_date() > F.col("day")).first()[0])
spark.stop()
