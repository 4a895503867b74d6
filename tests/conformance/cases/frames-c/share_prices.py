# Returns and moving averages of share prices.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.window import Window

spark = SparkSession.builder.appName("shares").getOrCreate()
rows = [("ACME", f"2024-01-{d:02d}", 100 + (d * 7) % 11 - 0.25 * d, 1000 * d) for d in range(1, 9)]
rows += [("BOLT", f"2024-01-{d:02d}", 20 + (d * 3) % 5 + 0.5, 250 * d) for d in range(1, 6)]
df = spark.createDataFrame(rows, ["ticker", "date", "close", "volume"]).withColumn("date", F.to_date("date"))
summary = df.describe()
summary.select("summary", F.format_number(summary["close"].cast("float"), 2).alias("close")).show()

w = Window.partitionBy("ticker").orderBy("date")
df = df.withColumn("return", F.round(F.col("close") / F.lag("close", 1).over(w) - 1, 4))
df = df.withColumn("ma3", F.bround(F.mean("close").over(w.rowsBetween(-2, Window.currentRow)), 2))
df = df.withColumn("peak", F.max("close").over(w))
df.filter("ticker == 'ACME'").show()
print(df.orderBy(df["close"].desc()).head(1)[0][1])
print(df.filter(df.close > 100).count() * 100.0 / df.count())
df.groupBy("ticker", F.weekofyear("date").alias("week")).agg(
    F.round(F.sum(F.col("close") * F.col("volume")) / F.sum("volume"), 2).alias("vwap")).orderBy("ticker", "week").show()
spark.stop()
