# Every third of each customer's orders, from the dearest down.
import sys

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
orders = spark.read.csv(sys.argv[1], schema="id INT, customer INT, product STRING, cents INT")
placed = orders.withColumn("place", F.row_number().over(Window.partitionBy("customer").orderBy(F.desc("cents"))))
print(*placed.where(F.col("place") % 3 == 1).agg(F.count("*"), F.sum("cents")).first())
