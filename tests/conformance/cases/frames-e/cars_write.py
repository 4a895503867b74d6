from pyspark.sql import SparkSession
from pyspark.sql.functions import col, lit, expr

spark = SparkSession.builder.appName("Write cars").getOrCreate()
schema = "make STRING, model STRING, year INT, fuel STRING, km INT, price DOUBLE"
cars = spark.read.format("csv").option("header", True).schema(schema).load("data/frames-e/cars.csv")
cars = cars.withColumn("age", lit(2024) - col("year")).withColumn("km_per_year", expr("km div age"))
print("Partitions:", cars.rdd.getNumPartitions())

cars.write.mode("overwrite").partitionBy("fuel").option("header", True).csv("out/cars_by_fuel")
back = spark.read.csv("out/cars_by_fuel", header=True, inferSchema=True)
back.printSchema()
back.filter(col("fuel") == "diesel").orderBy("year").show()

summary = cars.groupBy("make").agg({"price": "max"}).withColumnRenamed("max(price)", "top_price")
summary.coalesce(1).write.mode("overwrite").json("out/top_prices")
spark.read.json("out/top_prices").orderBy("make").show()

spread = cars.repartition(3, "make")
print(spread.rdd.glom().map(len).collect())
print(cars.rdd.map(lambda r: (r.fuel, r.price)).reduceByKey(max).sortByKey().collect())
spark.stop()
