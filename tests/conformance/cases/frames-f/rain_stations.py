from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Rainfall").getOrCreate()
rain = spark.read.load("data/frames-f/rain.csv", format="csv", header=True, inferSchema=True)
print((rain.count(), len(rain.columns)))
rain.select("rain_mm", "temp_c").summary("count", "min", "50%", "max").show()

rain = rain.withColumn("temp_f", rain["temp_c"] * 9 / 5 + 32).withColumn("quarter", F.quarter("date"))
rain.filter((rain.temp_c < 5) | (rain.rain_mm > 30)).show()

rain.groupBy("station").pivot("quarter", [1, 2, 3, 4]).agg(F.round(F.sum("rain_mm"), 1)).sort("station").show()

hottest = rain.groupBy("station").agg(F.max("temp_c").alias("temp_c"))
rain.join(hottest, ["station", "temp_c"]).select("station", "date", "temp_c").sort("station").show()

print("Correlation: %.3f" % rain.na.drop().stat.corr("rain_mm", "temp_c"))
wettest = rain.orderBy(rain.rain_mm.desc()).head(2)
for r in wettest:
    print(r.station, r.date.strftime("%d %B"), r.rain_mm)
spark.stop()
