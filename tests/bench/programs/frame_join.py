# Orders joined to their customers, and added up by region.
import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
orders = spark.read.csv(sys.argv[1], schema="id INT, customer INT, product STRING, cents INT")
customers = spark.read.csv(sys.argv[2], schema="customer INT, name STRING, region STRING")
for region, cents in sorted(orders.join(customers, "customer").groupBy("region").agg(F.sum("cents")).collect()):
    print(region, cents)
