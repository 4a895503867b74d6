# The nearest station to each home.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
import math

spark = SparkSession.builder.appName("distances").getOrCreate()
stations = spark.createDataFrame([("Harbour", 53.80, -1.55), ("Museum", 53.75, -1.60)], ["station", "lat", "lon"])
homes = spark.createDataFrame([("a", 53.81, -1.54), ("b", 53.70, -1.62), ("c", 53.78, -1.57)], ["home", "hlat", "hlon"])


def haversine(lat1, lon1, lat2, lon2):
    a = F.pow(F.sin(F.radians(lat2 - lat1) / 2), 2) + \
        F.cos(F.radians(lat1)) * F.cos(F.radians(lat2)) * F.sin(F.radians(lon2 - lon1) / 2) ** 2
    return 2 * 6371 * F.asin(F.sqrt(a))


pairs = homes.crossJoin(F.broadcast(stations))
pairs = pairs.withColumn("km", F.round(haversine(pairs.hlat, pairs.hlon, pairs.lat, pairs.lon), 2))
pairs.groupBy("home").agg(F.min_by("station", "km").alias("nearest"), F.min("km")).orderBy("home").show()
homes.join(stations, F.abs(homes.hlat - stations.lat) < 0.025, "left").select("home", "station").orderBy("home").show()
points = spark.range(1000).select(F.rand(1).alias("x"), F.rand(2).alias("y"))
inside = points.where("x * x + y * y <= 1").count()
print(4 * inside / 1000, abs(4 * inside / 1000 - math.pi) < 0.2)
spark.stop()
