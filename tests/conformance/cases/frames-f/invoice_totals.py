from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import DecimalType

spark = SparkSession.builder.appName("Invoices").getOrCreate()
raw = spark.read.option("header", True).csv("data/frames-f/invoices.csv")

sales = (raw.filter(~F.col("invoice").startswith("C") & F.col("customer").isNotNull())
         .withColumn("quantity", F.col("quantity").cast("int"))
         .withColumn("price", F.regexp_replace("price", "[$,]", "").cast(DecimalType(10, 2)))
         .withColumn("date", F.to_date("date", "MM/dd/yyyy"))
         .withColumn("amount", F.col("quantity") * F.col("price")))
sales.printSchema()
sales.show()

# Recency, frequency, money
rfm = sales.groupBy("customer").agg(
    F.datediff(F.lit("2023-03-01"), F.max("date")).alias("recency"),
    F.countDistinct("invoice").alias("frequency"),
    F.sum("amount").alias("money"))
rfm.orderBy(F.col("money").desc()).show()

sales.rollup(F.year("date").alias("year"), "product").agg(F.sum("amount").alias("amount")) \
    .orderBy("year", "product").show()
print("Total:", sales.agg(F.sum("amount")).first()[0])
spark.stop()
