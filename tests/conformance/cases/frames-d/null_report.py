# How much is missing?
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
total = staff.count()
for c in ["dept", "manager", "bonus"]:
    missing = staff.filter(staff[c].isNull()).count()
    print(c, missing, f"{missing / total:.0%}")
staff.select([(1 - F.count(c) / F.count("*")).alias(c) for c in staff.columns[-2:]]).show()
staff.na.fill({"bonus": 0}).na.replace("Legal", "Law", "dept").na.drop("all").tail(1)
staff.select(F.nvl("bonus", F.lit(0.0)), F.ifnull(F.col("dept"), F.lit("?")), F.nullif(F.col("id"), F.lit(1))).show(2)
