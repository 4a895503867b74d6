# Lab 1: a first look at a table.
from pyspark.sql import SparkSession
from pyspark.sql.functions import col

spark = SparkSession.builder.appName("Lab1").getOrCreate()
df = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)

df.printSchema()
df.show(5)
print("Rows:", df.count(), "Columns:", len(df.columns))
print(df.dtypes)
print(df.head(2))
print(df.first()["name"])
df.describe().show()
df.select("salary", "bonus").summary().show()

df.select(df.name, df["salary"] / 12, col("salary") + col("bonus")).show(3)
df.filter((df.salary > 50000) & (df.dept != "Sales")).show()
df.where("dept IS NULL OR bonus IS NULL").select("id", "name").show()
df.filter(col("name").like("%o%") & ~col("dept").isin("Legal", "Support")).show(truncate=5)
df.select("dept").distinct().orderBy("dept").show()
df.sort(col("salary").desc(), "name").limit(3).show(vertical=True)
print(df.tail(1))
print(round(df.stat.corr("salary", "id"), 4))
spark.stop()
