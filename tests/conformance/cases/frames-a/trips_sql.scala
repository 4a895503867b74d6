// SQL over a view, with windows and common table expressions.
val trips = spark.read.option("header", true).option("inferSchema", true).csv("data/fr_trips.csv")
trips.createOrReplaceTempView("trips")
spark.sql("DESCRIBE trips").show()
spark.sql("SHOW TABLES").show()

spark.sql("""
  SELECT station, count(*) AS trips, round(sum(km), 1) AS km,
         sum(CASE WHEN rider = 'member' THEN 1 ELSE 0 END) AS members
  FROM trips
  GROUP BY station
  ORDER BY trips DESC, station""").show()

spark.sql("""
  WITH ranked AS (
    SELECT station, trip_id, km, RANK() OVER (PARTITION BY station ORDER BY km DESC) AS place
    FROM trips WHERE km IS NOT NULL)
  SELECT * FROM ranked WHERE place <= 2 ORDER BY station, place""").show()

spark.sql("""
  SELECT trip_id, fare, SUM(fare) OVER (ORDER BY start_time ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS pair,
         LEAD(station, 1, 'none') OVER (ORDER BY start_time) AS next
  FROM trips""").show(5)

val limit = 5
val long = spark.sql(s"SELECT trip_id, CAST(km AS INT) AS km, date_format(start_time, 'MMM d') day FROM trips WHERE km > $limit")
long.map(row => "Trip " + row(0) + " on " + row.getAs[String]("day")).show(false)
println(spark.sql("SELECT max(fare) FROM trips").first().getDouble(0))
