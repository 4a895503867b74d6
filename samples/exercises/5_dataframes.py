# @lesson Ask a DataFrame
# Filter, group and rank a table of bicycle trips.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = (SparkSession.builder
    .master("local[2]")
    .config("spark.sql.shuffle.partitions", 2)
    .getOrCreate())

trips = spark.createDataFrame([
    ("park", 12), ("dock", 1), ("mill", 30),
    ("park", 25), ("dock", 8), ("mill", 0),
    ("dock", 14), ("park", 6),
], ["station", "minutes"])

# @task A trip of under 2 minutes is a bicycle put straight back. Make `real`:
# the other trips.
# @hint `filter` takes a condition on a column, such as `F.col("minutes") > 60`.
# @fill
real = trips
# @check
real.show()

# @task Make `usage`: one row for each station, with its number of real trips
# as `trips` and then their total minutes as `total`.
# @hint After `groupBy`, `agg` takes several columns, such as
# `F.count("*").alias("trips")`.
# @fill
usage = real.groupBy("station").count()
# @check
usage.show()

# @task Make `busiest`: the two rows of `usage` with the most minutes, the
# highest first.
# @hint Use `orderBy` with `F.desc`, and then `limit`.
# @fill
busiest = usage
# @check
busiest.show()

# @solution
# real = trips.filter(F.col("minutes") >= 2)

# @solution
# usage = real.groupBy("station").agg(
#     F.count("*").alias("trips"),
#     F.sum("minutes").alias("total"))

# @solution
# busiest = (usage
#     .orderBy(F.desc("total")).limit(2))
