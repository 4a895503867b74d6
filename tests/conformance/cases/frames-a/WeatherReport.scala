// Temperatures with a udf, a window and a pivot.
import org.apache.spark.sql.{DataFrame, SaveMode, SparkSession}
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._

object WeatherReport {
  def withFahrenheit(df: DataFrame): DataFrame = df.withColumn("f", round(col("c") * 9 / 5 + 32, 1))

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("Weather").config("spark.sql.shuffle.partitions", "3").getOrCreate()
    import spark.implicits._
    val readings = Seq(
      ("Leeds", "2024-01-30", 3.5), ("Leeds", "2024-01-31", -1.0), ("Leeds", "2024-02-01", 6.0),
      ("Porto", "2024-01-30", 14.0), ("Porto", "2024-02-01", 17.5), ("Porto", "2024-02-02", 21.0)
    ).toDF("city", "day", "c").withColumn("day", to_date($"day"))

    val feel = udf((c: Double) => if (c < 0) "freezing" else if (c < 15) "cool" else "mild")
    val w = Window.partitionBy("city").orderBy("day")
    val report = readings.transform(withFahrenheit)
      .withColumn("feel", feel($"c"))
      .withColumn("change", $"c" - lag("c", 1).over(w))
    report.printSchema()
    report.show()
    readings.groupBy($"city").pivot(month($"day")).agg(avg($"c")).orderBy("city").show()
    readings.select($"day", date_add($"day", 30), months_between($"day", lit("2023-12-31")), dayofyear($"day")).show(2)
    report.coalesce(1).write.mode(SaveMode.Overwrite).option("header", "true").csv("out/report")
    spark.read.textFile("out/report").collect().foreach(println)
    spark.stop()
  }
}
