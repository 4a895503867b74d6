# Checking addresses.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
df = spark.createDataFrame([("Ana@Example.org ",), ("bo.example.org",), ("",), (None,), ("cy@school.example",)], "email string")
df = df.withColumn("email", F.lower(F.trim(F.col("email"))))
df = df.withColumn("email", F.when(F.col("email") == "", None).otherwise(F.col("email")))
df = df.withColumn("valid", F.col("email").rlike(r"^[\w.]+@[\w.]+\.\w+$"))
df.show()
df.groupBy("valid").count().orderBy("valid").show()
df.where("valid").select(F.split("email", "@").getItem(0).alias("user"), F.regexp_replace("email", r"(?<=.).(?=.*@)", "*").alias("masked")).show()
