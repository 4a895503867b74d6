from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("Buses").getOrCreate()
buses = spark.read.format("csv").option("inferSchema", "true").option("header", "true").load("data/frames-f/buses.csv")
buses.createOrReplaceTempView("buses")

spark.sql("SELECT DISTINCT origin FROM buses WHERE origin LIKE '%l%' OR dest IN ('Park') ORDER BY origin").show()

spark.sql("""
  SELECT route,
         SUM(CASE WHEN delay > 10 THEN 1 ELSE 0 END) AS late,
         COUNT(*) AS trips,
         CAST(AVG(delay) AS DECIMAL(5,2)) AS mean_delay
  FROM buses GROUP BY route ORDER BY route""").show()

spark.sql("""
  SELECT route, origin || ' > ' || dest AS leg, delay
  FROM (SELECT *, DENSE_RANK() OVER (PARTITION BY route ORDER BY delay DESC) AS r FROM buses) t
  WHERE r <= 2 ORDER BY route, delay DESC""").show()

spark.sql("""
  SELECT b.route, b.delay FROM buses b
  WHERE b.delay > (SELECT AVG(delay) FROM buses WHERE route = b.route)
  ORDER BY b.route, b.delay""").show()

print([t.name for t in spark.catalog.listTables()])
spark.stop()
