// Ranks keywords by how many reviews mention them, in three ways, and writes the result to a file.
import java.io.{File, PrintWriter}
import org.apache.spark.SparkConf
import org.apache.spark.SparkContext
import org.apache.spark.rdd.RDD
import scala.io.Source

case class Review(label: String, text: String) {
  def mentions(word: String): Boolean = text.toLowerCase.split("[^a-z]+").contains(word)
}

object KeywordRanking {
  val keywords = List("good", "great", "slow", "broke", "lid", "quiet", "cheap")

  def order(counts: Seq[(String, Int)]): List[(String, Int)] = counts.toList.sortBy(c => (-c._2, c._1))

  def naive(rdd: RDD[Review]) =
    order(keywords.map(k => (k, rdd.aggregate(0)((n, r) => if (r.mentions(k)) n + 1 else n, _ + _))))

  def withIndex(rdd: RDD[Review]) =
    order(rdd.flatMap(r => keywords.filter(r.mentions).map((_, r))).groupByKey.mapValues(_.size).collect.toSeq)

  def withReduce(rdd: RDD[Review]) =
    order(rdd.flatMap(r => for (k <- keywords if r mentions k) yield (k, 1)).reduceByKey(_ + _).collect.toSeq)

  def labelled[T](label: String)(code: => T): T = {
    val result = code
    println(s"$label: $result")
    result
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("Keywords"))
    val reviews = sc.textFile("data/co_reviews.tsv").map { line =>
      val tab = line.indexOf('\t')
      Review(line.substring(0, tab), line.substring(tab + 1))
    }.persist()

    val first = labelled("naive")(naive(reviews))
    val second = labelled("index") { withIndex(reviews) }
    val third = labelled("reduce") { withReduce(reviews) }
    assert(second == third && first.startsWith(third), "the rankings differ")

    val writer = new PrintWriter(new File("ranking.txt"))
    third.take(3).foreach { case (word, n) => writer.write(s"$word,$n\n") }
    writer.close()
    Source.fromFile("ranking.txt").getLines().foreach(println)
    sc.stop()
  }
}
