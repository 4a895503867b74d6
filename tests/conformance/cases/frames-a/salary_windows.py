# Ranking and running totals.
from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True).dropna(subset="dept")

by_pay = Window.partitionBy("dept").orderBy(F.desc("salary"))
ranked = staff.select("dept", "name", "salary",
                      F.rank().over(by_pay).alias("rank"),
                      F.dense_rank().over(by_pay).alias("dense"),
                      F.percent_rank().over(by_pay).alias("pct"))
ranked.orderBy("dept", "rank", "name").show()

top = staff.withColumn("n", F.row_number().over(Window.partitionBy("dept").orderBy(F.desc("salary"), "id")))
top.filter("n = 1").drop("n", "manager", "bonus").show()

whole = Window.partitionBy("dept")
staff.withColumn("share", F.round(100 * F.col("salary") / F.sum("salary").over(whole), 1)) \
     .withColumn("gap", F.col("salary") - F.avg("salary").over(whole)) \
     .select("name", "share", "gap").show()

by_date = Window.orderBy("hired")
staff.select("name", "hired",
             F.sum("salary").over(by_date.rowsBetween(Window.unboundedPreceding, Window.currentRow)).alias("payroll"),
             F.avg("salary").over(by_date.rowsBetween(-2, 0)).alias("moving"),
             F.datediff("hired", F.lag("hired").over(by_date)).alias("days"),
             F.ntile(4).over(by_date).alias("quartile")).show()
spark.stop()
