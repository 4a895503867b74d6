# Duplicates are not removed for an aggregate that ignores them.
# records: yes
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
cars = spark.read.csv("data/frames-e/cars.csv", header=True, inferSchema=True)
kinds = cars.select("make", "fuel", "year").distinct()

kinds.groupBy("make").agg(F.min("year"), F.max("year")).show()
kinds.agg(F.max("year")).show()
kinds.groupBy("make").agg(F.countDistinct("fuel")).show()
kinds.groupBy("make").agg(F.bool_or(F.col("year") > 2020)).show()
kinds.groupBy("make").agg(F.first("year"), F.last("year")).show()
kinds.groupBy("make").agg(F.sort_array(F.collect_set("fuel"))).orderBy("make").show(truncate=False)
cars.groupBy("make", "year").count().groupBy("make").max("year").show()

# These depend on the step beneath.
kinds.groupBy("make").agg(F.max("year"), F.count("*")).show()
cars.groupBy("make", "fuel").count().groupBy("make").max("count").show()
