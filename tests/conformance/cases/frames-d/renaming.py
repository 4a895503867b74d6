# Choosing and renaming columns.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
staff.select([F.col(c).alias(c.upper()) for c in staff.columns[:3]]).show(2)
staff[["name", "dept"]].show(2)
staff[staff.salary >= 80000].show()
staff.drop("hired", "bonus").withColumnsRenamed({"dept": "department", "name": "full name"}).select("`full name`").show(2)
staff.withColumn("salary", staff.salary.cast("double")).withColumn("country", F.lit("UK")).printSchema()
print(staff.name, (staff.salary + 1).alias("x"))
print(staff.take(1)[0].asDict())
