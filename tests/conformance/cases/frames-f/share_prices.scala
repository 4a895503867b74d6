import org.apache.spark.sql.expressions.Window

val prices = List(
  ("ACME", "2024-01-02", 10.0), ("ACME", "2024-01-03", 10.5), ("ACME", "2024-01-04", 9.75), ("ACME", "2024-02-01", 12.0),
  ("BOLT", "2024-01-02", 50.0), ("BOLT", "2024-01-03", 48.0), ("BOLT", "2024-02-01", 54.0), ("BOLT", "2024-02-02", 55.5)
).toDF("ticker", "day", "close").withColumn("day", to_date($"day"))

val history = Window.partitionBy("ticker").orderBy("day")
val soFar = history.rowsBetween(Window.unboundedPreceding, Window.currentRow)

val moves = prices
  .withColumn("previous", lag("close", 1).over(history))
  .withColumn("pct", round(($"close" - $"previous") / $"previous" * 100, 2))
  .withColumn("peak", max("close").over(soFar))
moves.orderBy("ticker", "day").show()

moves.na.drop(Seq("pct")).orderBy(abs($"pct").desc).select("ticker", "day", "pct").show(2)

prices.groupBy(month($"day").as("month")).pivot("ticker").agg(round(avg("close"), 2)).orderBy("month").show()
prices.select(mean("close"), countDistinct("ticker"), min("day"), max("day")).show()
