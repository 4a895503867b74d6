// The word count as courses write it, with its top ten.
import org.apache.spark.SparkContext

object WordCount {
  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate()
    val top = sc.textFile(args(0))
      .flatMap(_.split(" "))
      .map(word => (word, 1))
      .reduceByKey(_ + _)
      .sortBy(_._2, ascending = false)
      .take(10)
    for ((word, count) <- top) println(s"$word $count")
  }
}
