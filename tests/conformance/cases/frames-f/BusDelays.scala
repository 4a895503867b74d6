import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

object BusDelays {
  case class Trip(route: Int, origin: String, dest: String, delay: Int, distance: Int)

  def withStatus(df: DataFrame): DataFrame =
    df.withColumn("status", expr("CASE WHEN delay <= 0 THEN 'on time' WHEN delay < 10 THEN 'late' ELSE 'very late' END"))

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("BusDelays").master("local[2]").getOrCreate()
    import spark.implicits._

    val trips = spark.read.options(Map("header" -> "true", "inferSchema" -> "true")).csv("data/frames-f/buses.csv").as[Trip]
    trips.toDF().transform(withStatus).groupBy("status").count().orderBy($"count".desc, $"status").show()

    trips.filter(t => t.origin == "Mill").map(t => t.copy(delay = t.delay * 60)).take(3).foreach(println)

    trips.groupBy("origin").agg("delay" -> "max", "distance" -> "sum").orderBy("origin").show()
    trips.where($"origin" =!= "Mill").select($"route", $"delay" + 1).show()

    val worst = trips.sort(desc("delay")).first()
    println(s"Worst: route ${worst.route}, ${worst.delay} minutes")
    spark.stop()
  }
}
