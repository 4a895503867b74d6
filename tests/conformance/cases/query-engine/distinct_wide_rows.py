# From five columns on, distinct() hashes them in another order than SQL's DISTINCT does.
# records: yes
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
cars = spark.read.csv("data/frames-e/cars.csv", header=True, inferSchema=True)
cars.createOrReplaceTempView("cars")

def show_partitions(frame):
    print(frame.rdd.map(lambda row: row[0] + row[1]).glom().collect())

show_partitions(cars.drop("km", "price").distinct())
show_partitions(cars.drop("price").distinct())
show_partitions(cars.dropDuplicates())
show_partitions(cars.dropDuplicates(["KM", "year", "Make", "fuel", "model"]))
show_partitions(cars.select("*", (F.col("km") + 1).alias("year")).distinct())
show_partitions(cars.select("*", *[(F.col("km") + n).alias(f"größe {n}") for n in range(60)]).distinct())
show_partitions(cars.select("*", F.col("km").alias("Aa"), F.col("year").alias("BB")).distinct())
show_partitions(cars.union(cars).distinct())
show_partitions(spark.sql("SELECT DISTINCT * FROM cars"))
show_partitions(spark.sql("SELECT * FROM cars UNION SELECT * FROM cars"))
