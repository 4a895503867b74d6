# Working with maps.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
df = spark.createDataFrame([("ana", {"maths": 80}), ("bo", {"art": 65}), ("cy", {})], ["name", "marks"])
df.printSchema()
df.select("name", F.map_keys("marks"), F.map_values("marks"), df.marks.getItem("art")).show()
df.select("name", F.explode_outer("marks").alias("subject", "mark")).show()
keys = sorted(df.select(F.explode(F.map_keys("marks"))).distinct().rdd.map(lambda r: r[0]).collect())
df.select("name", *[F.col("marks")[k].alias(k) for k in keys]).show()
df.select(F.map_concat("marks", F.create_map(F.lit("music"), F.lit(50))).alias("more")).show(truncate=False)
