from pyspark.sql import SparkSession
from pyspark.sql.window import Window
from pyspark.sql import functions as F
from datetime import date

spark = SparkSession.builder.appName("Steps").getOrCreate()
steps = spark.createDataFrame([
    ("Kim", date(2024, 4, 1), 8200), ("Kim", date(2024, 4, 2), 10400), ("Kim", date(2024, 4, 3), 10400),
    ("Kim", date(2024, 4, 4), 3100), ("Lou", date(2024, 4, 1), 12050), ("Lou", date(2024, 4, 2), 6900),
    ("Lou", date(2024, 4, 4), 14300)], ["person", "day", "steps"])

by_day = Window.partitionBy("person").orderBy("day")
report = (steps
          .withColumn("total", F.sum("steps").over(by_day))
          .withColumn("change", F.col("steps") - F.lag("steps", 1).over(by_day))
          .withColumn("avg3", F.round(F.avg("steps").over(by_day.rowsBetween(-2, Window.currentRow)), 1)))
report.orderBy("person", "day").show()

by_steps = Window.partitionBy("person").orderBy(F.col("steps").desc())
steps.select("*", F.rank().over(by_steps).alias("rank"), F.dense_rank().over(by_steps).alias("dense")) \
    .orderBy("person", "rank", "day").show()

print("Each person's best day")
first_best = Window.partitionBy("person").orderBy(F.desc("steps"), "day")
steps.withColumn("n", F.row_number().over(first_best)).filter("n = 1").drop("n").orderBy("person").show()
spark.stop()
