import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types._

object LoanReport {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.appName("LoanReport").getOrCreate()

    val schema = new StructType()
      .add("loan_id", IntegerType).add("member", StringType).add("title", StringType).add("genre", StringType)
      .add("borrowed", DateType).add("returned", DateType).add("fine", DoubleType)
    val loans = spark.read.schema(schema).option("header", true).csv("data/frames-e/loans.csv")

    loans.select(col("title"), month(col("borrowed")), date_format(col("borrowed"), "EEE d MMM").alias("when"))
      .show(4, truncate = false)

    loans.createOrReplaceTempView("loans")
    val members = spark.sql(
      """SELECT member, count(*) AS loans, count(returned) AS back, max(fine) AS worst
        |FROM loans
        |GROUP BY member
        |ORDER BY loans DESC, member""".stripMargin)
    for (row <- members.collect()) println(row.mkString(" | "))

    loans.describe("fine").show()
    loans.where(col("title").contains("er") && !col("genre").isin("History")).select("title").distinct()
      .orderBy("title").show()
    spark.stop()
  }
}
