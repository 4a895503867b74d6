// A word count as an application.
import org.apache.spark.sql.{SparkSession, functions => f}

object App {
  case class Count(word: String, count: Long)

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.appName("count").getOrCreate()
    import spark.implicits._
    val counts = spark.read.text("data/humpty.txt").as[String]
      .flatMap(_.toLowerCase.split("\\W+")).filter(_.nonEmpty).toDF("word")
      .groupBy("word").count().as[Count]
    counts.orderBy(f.col("count").desc, f.col("word")).take(3).foreach(c => println(s"${c.word}: ${c.count}"))
    println(counts.filter(_.count == 1).count())
    spark.stop()
  }
}
