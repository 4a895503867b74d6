# Every digit of logarithms and powers of e.
# jobs: ignore
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
numbers = spark.range(1, 61).selectExpr("id", "id * id / 37 AS x")
numbers.selectExpr("ln(id)", "ln(x)", "log10(x)", "log2(x)", "log(7, x)", "exp(id / 10 - 2)").show(60, False)
