from pyspark.sql import SparkSession
from pyspark.sql.functions import col, hour, dayofweek, when, sum, count, round, to_date

spark = SparkSession.builder.appName("Cafe").getOrCreate()
df = spark.read.option("header", "true").option("inferSchema", "true").csv("data/frames-e/cafe.csv")
for name in df.columns:
    df = df.withColumnRenamed(name, name.lower().replace(" ", "_"))
print(df.dtypes)

df = df.withColumn("total", round(col("unit_price") * col("qty"), 2))
df = df.withColumn("part_of_day", when(hour("order_time") < 12, "morning")
                   .when(hour("order_time") < 15, "lunch").otherwise("afternoon"))
df = df.withColumn("weekend", dayofweek("order_time").isin(1, 7))
df.cache()
df.show(5)

df.groupBy("part_of_day", "weekend").agg(count("*").alias("orders"), round(sum("total"), 2).alias("takings")) \
    .orderBy("part_of_day", "weekend").show()
df.groupBy("item_name").pivot("payment").sum("qty").na.fill(0).orderBy("item_name").show()

best = df.groupBy(to_date("order_time").alias("day")).agg(sum("total").alias("takings")) \
    .orderBy(col("takings").desc()).first()
print(f"Best day: {best['day']} with {best.takings:.2f}")
spark.stop()
