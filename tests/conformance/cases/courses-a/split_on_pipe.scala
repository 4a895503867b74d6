// Reads film titles, but splits on "|" as a regular expression and gets single characters.
// fails: NumberFormatException
import org.apache.spark.{SparkConf, SparkContext}

object FilmYears {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("FilmYears"))
    val films = sc.textFile("data/co_films.txt")
    println("Films: " + films.count())

    val fields = films.map(_.split("|"))
    println("Fields in the first line: " + fields.first().length)

    val years = fields.map { f =>
      val title = f(1)
      (title.takeRight(5).take(4).toInt, 1)
    }

    years.reduceByKey(_ + _).sortByKey().collect().foreach(println)
    sc.stop()
  }
}
