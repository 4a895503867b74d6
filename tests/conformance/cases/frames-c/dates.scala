// Dates and timestamps.
import java.sql.{Date, Timestamp}

val loans = Seq(
  ("Dune", Date.valueOf("2024-01-10"), Timestamp.valueOf("2024-01-31 16:45:00")),
  ("Emma", Date.valueOf("2023-12-20"), Timestamp.valueOf("2024-02-02 09:00:30")),
  ("Kim", Date.valueOf("2024-02-27"), null)).toDF("book", "lent", "returned")
loans.printSchema()
val late = loans
  .withColumn("due", $"lent" + expr("INTERVAL 3 WEEKS"))
  .withColumn("days", datediff(coalesce(to_date($"returned"), lit("2024-04-01").cast("date")), $"due"))
  .withColumn("fine", greatest($"days", lit(0)) * 0.15)
late.show()
loans.select(date_format($"lent", "dd MMM yy"), dayofmonth($"lent"), hour($"returned"), unix_timestamp($"returned")).show()
loans.filter($"lent".between("2024-01-01", "2024-01-31") || $"returned".isNull).select("book").show()
loans.groupBy(window($"lent", "30 days")).count().select($"window.start", $"count").orderBy("start").show()
val earliest = loans.agg(min("lent")).first().getDate(0)
println(earliest + " " + earliest.toLocalDate.getDayOfWeek)
loans.select(to_utc_timestamp($"returned", "America/New_York").as("utc")).show()
