# Finding outliers, and scaling columns.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("outliers").getOrCreate()
trips = spark.read.option("header", True).option("inferSchema", True).csv("data/fr_trips.csv").na.drop(subset=["km"])
numeric = [name for name, kind in trips.dtypes if kind in ("int", "double") and name != "trip_id"]
q1, q3 = trips.approxQuantile("km", [0.25, 0.75], 0.01)
print(q1, q3)
trips.where(~F.col("km").between(q1 - 0.5 * (q3 - q1), q3 + 0.5 * (q3 - q1))).select("trip_id", "km").show()

stats = trips.select([f(c).alias(f"{f.__name__}_{c}") for c in numeric for f in (F.mean, F.stddev)]).first().asDict()
for name, value in stats.items():
    print(f"{name:12}{value:8.3f}")
scaled = trips.select("trip_id", *[F.round((F.col(c) - stats["mean_" + c]) / stats["stddev_" + c], 2).alias(c) for c in numeric])
scaled.show(4)
bounds = trips.agg(F.min("fare").alias("lo"), F.max("fare").alias("hi"))
trips.crossJoin(bounds).selectExpr("trip_id", "round((fare - lo) / (hi - lo), 2) AS fare").show(3)
trips.select(F.corr("km", "fare"), F.skewness("km"), F.variance("km"), F.approx_count_distinct("station")).show()
trips.select([F.sum(F.isnan(c).cast("int")).alias(c) for c in numeric]).show()
trips.describe(["km", "station"]).show()
trips.stat.freqItems(["rider"], 0.4).select(F.sort_array("rider_freqItems").alias("often")).show()
spark.stop()
