from pyspark.sql import SparkSession
from pyspark.sql import Window
import pyspark.sql.functions as F

spark = SparkSession.builder.appName("Pay bands").getOrCreate()
staff = spark.createDataFrame([
    (1, "Abe", "Ops", 3100, None), (2, "Bea", "Ops", 4200, 1), (3, "Cal", "Lab", 5200, 1), (4, "Dee", "Lab", 3900, 3),
    (5, "Eve", "Lab", 6100, 3), (6, "Fox", "Ops", 2800, 2)], ["id", "name", "dept", "pay", "boss"])

w = Window.partitionBy("dept")
ordered = w.orderBy("pay")
staff.select("dept", "name", "pay",
             (F.col("pay") - F.avg("pay").over(w)).cast("int").alias("vs_mean"),
             F.lead("pay").over(ordered).alias("next"),
             F.percent_rank().over(ordered).alias("pct"),
             F.ntile(2).over(ordered).alias("half"),
             F.first("name").over(ordered).alias("lowest")).orderBy("dept", "pay").show()

print("Paid more than their boss")
staff.alias("e").join(staff.alias("m"), F.col("e.boss") == F.col("m.id")) \
    .where("e.pay > m.pay").select("e.name", F.col("m.name").alias("boss")).orderBy("name").show()

bands = spark.createDataFrame([("low", 0, 3499), ("mid", 3500, 4999), ("high", 5000, 9999)], ["band", "lo", "hi"])
staff.join(F.broadcast(bands), (staff.pay >= bands.lo) & (staff.pay <= bands.hi)).groupBy("band").count().orderBy("band").show()
spark.stop()
