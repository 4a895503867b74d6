# Dates in SQL.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
spark.read.csv("data/fr_trips.csv", header=True, inferSchema=True).createOrReplaceTempView("trips")
spark.sql("""SELECT extract(month FROM start_time) AS m, round(avg(timestampdiff(MINUTE, start_time, end_time)), 1) AS minutes
             FROM trips GROUP BY m ORDER BY m""").show()
spark.sql("SELECT trip_id FROM trips WHERE start_time > DATE '2024-04-13' - INTERVAL 3 DAYS").show()
spark.sql("SELECT date(start_time) d, count(1) FROM trips WHERE station IN ('Harbour', 'Museum') GROUP BY ALL ORDER BY d LIMIT 3").show()
spark.sql("SELECT rider, cast(avg(fare) AS decimal(4, 2)) fare, bool_or(km > 10) far FROM trips GROUP BY rider ORDER BY rider").show()
