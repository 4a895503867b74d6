// Lists the most rated films, with names from a broadcast map read on the driver.
import java.nio.charset.CodingErrorAction
import org.apache.log4j.{Level, Logger}
import org.apache.spark.{SparkConf, SparkContext}
import scala.io.{Codec, Source}

object PopularFilms {

  def loadTitles(): Map[Int, String] = {
    implicit val codec: Codec = Codec("ISO-8859-1")
    codec.onMalformedInput(CodingErrorAction.REPLACE)
    codec.onUnmappableCharacter(CodingErrorAction.REPLACE)

    var titles: Map[Int, String] = Map()
    val source = Source.fromFile("data/co_titles_latin1.txt")
    for (line <- source.getLines()) {
      val fields = line.split('|')
      if (fields.length > 1) {
        titles += (fields(0).toInt -> fields(1))
      }
    }
    source.close()
    return titles
  }

  def main(args: Array[String]): Unit = {
    Logger.getLogger("org").setLevel(Level.OFF)
    val sc = new SparkContext(new SparkConf().setAppName("PopularFilms"))
    val titles = sc.broadcast(loadTitles())

    val counts = sc.textFile("data/co_ratings.tsv")
      .map(x => (x.split("\t")(1).toInt, 1))
      .reduceByKey(_ + _)

    val ranked = counts.map(_.swap).sortBy(identity, ascending = false)
    val named = ranked.map { case (n, id) => (titles.value(id), n) }
    named.collect().foreach(println)
    sc.stop()
  }
}
