# A histogram of salaries.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
low, high = staff.select(F.min("salary"), F.max("salary")).first()
width = (high - low) // 4 + 1
bins = staff.groupBy((F.floor((F.col("salary") - low) / width) * width + low).alias("from")).count().orderBy("from")
for start, n in bins.collect():
    print(f"{start:>7,} {'#' * n}")
staff.select(F.percentile_approx("salary", [0.25, 0.5, 0.75]).alias("quartiles"), F.mode("dept", True).isNotNull()).show(truncate=False)
print(staff.select("salary").rdd.flatMap(list).histogram(2))
