from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("Countries").getOrCreate()
spark.read.option("multiline", "true").json("data/frames-e/countries.json").createOrReplaceTempView("countries")

spark.sql("DESCRIBE countries").show()
spark.sql("""
    SELECT name, ROUND(population / area, 1) AS density,
           CASE WHEN population > 20000000 THEN 'large'
                WHEN population BETWEEN 2000000 AND 20000000 THEN 'medium'
                ELSE 'small' END AS size
    FROM countries
    ORDER BY density DESC
""").show()

spark.sql("""
    SELECT region, COUNT(*) AS n, SUM(population) AS people
    FROM countries GROUP BY region HAVING COUNT(*) > 1 ORDER BY people DESC
""").show()

spark.sql("SELECT name FROM countries WHERE population > (SELECT AVG(population) FROM countries) ORDER BY name").show()

spark.sql("""
    SELECT region, name, ROUND(100 * population / SUM(population) OVER (PARTITION BY region), 2) AS share
    FROM countries ORDER BY region, share DESC
""").show()
spark.stop()
