# Recency, frequency and value of customers.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import Window
from datetime import date
from decimal import Decimal

spark = SparkSession.builder.appName("rfm").getOrCreate()
orders = spark.createDataFrame([
    (1, "Mina", date(2024, 1, 5), Decimal("19.99")), (2, "Otto", date(2024, 1, 20), Decimal("5.00")),
    (3, "Mina", date(2024, 2, 14), Decimal("42.50")), (4, "Pia", date(2024, 2, 29), Decimal("100.00")),
    (5, "Otto", date(2024, 3, 3), Decimal("7.25")), (6, "Mina", date(2024, 3, 30), Decimal("12.01")),
], "id int, customer string, day date, amount decimal(10,2)")
rfm = orders.groupBy("customer").agg(
    F.datediff(F.lit(date(2024, 4, 1)), F.max("day")).alias("recency"),
    F.count("id").alias("frequency"), F.sum("amount").alias("value"), F.avg("amount").alias("mean"))
rfm.printSchema()
rfm.orderBy(F.desc("value")).show()
monthly = orders.groupBy(F.date_format("day", "yyyy-MM").alias("month")).agg(F.sum("amount").alias("sales"))
before = F.lag("sales").over(Window.orderBy("month"))
monthly.withColumn("growth", F.round((F.col("sales") - before) / before * 100, 1)).show()
orders.withColumn("vat", F.col("amount") * 0.2).withColumn("due", F.add_months("day", 1)) \
    .withColumn("label", F.format_string("%s owes %.2f", "customer", F.col("amount").cast("double"))).show(2, False)
grand = orders.groupBy().sum("amount").collect()[0][0]
print(grand, float(grand) / 6, grand / 2)
print(orders.filter(F.col("day").between("2024-02-01", "2024-02-29")).count())
spark.stop()
