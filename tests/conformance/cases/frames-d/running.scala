// Running totals.
import org.apache.spark.sql.expressions.Window
val sales = Seq(("n", 1, 10.0), ("n", 2, 15.5), ("s", 1, 7.0), ("s", 2, 7.0), ("s", 3, 2.5)).toDF("shop", "day", "amount")
val w = Window.partitionBy($"shop").orderBy($"day").rowsBetween(Window.unboundedPreceding, Window.currentRow)
sales.withColumn("total", sum($"amount") over w).withColumn("best", max("amount").over(Window.partitionBy("shop"))).show()
sales.withColumn("share", format_number($"amount" / sum("amount").over() * 100, 1)).show(2)
sales.groupBy("day").pivot("shop", Seq("n", "s")).sum("amount").orderBy("day").show()
