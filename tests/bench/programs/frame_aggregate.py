# An average for each key of a CSV file.
import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
orders = spark.read.csv(sys.argv[1], schema="id INT, customer INT, product STRING, cents INT")
for product, average in orders.groupBy("product").agg(F.avg("cents")).orderBy("product").take(10):
    print(product, int(average))
