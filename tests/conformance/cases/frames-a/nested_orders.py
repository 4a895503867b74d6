# Flattening nested JSON.
from pyspark.sql import SparkSession
from pyspark.sql.functions import *

spark = SparkSession.builder.appName("orders").getOrCreate()
orders = spark.read.json("data/fr_orders.json")
orders.printSchema()
orders.show(truncate=False)
orders.select("order", "customer.*", size("items").alias("lines"), array_contains("tags", "rush")).show()

lines = orders.select("order", col("customer.name").alias("who"), explode("items").alias("item"))
lines = lines.select("order", "who", "item.sku", (col("item.qty") * col("item.price")).alias("amount"))
lines.show()
lines.groupBy("who").agg(sum("amount").alias("spent"), sort_array(collect_set("sku")).alias("skus")).orderBy("who").show(truncate=False)

orders.select("order", explode_outer("tags")).show()
orders.select("order", posexplode("items.sku")).show()
orders.select("order", to_json("customer").alias("json"), coalesce("coupon", lit("none")).alias("coupon")).show(truncate=False)
orders.select("order", transform("items", lambda i: i.qty * i.price).alias("amounts")).show(truncate=False)
row = orders.where(col("order") == 1).first()
print(row.customer.city, row["items"][0].sku)
print(row.asDict(True))
spark.stop()
