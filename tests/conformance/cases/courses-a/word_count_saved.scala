// Counts words, saves the counts as tab-separated text and loads them again.
import org.apache.spark.SparkConf
import org.apache.spark.SparkContext

object WordCountSaved {
  def main(args: Array[String]): Unit = {
    val input = args.headOption.getOrElse("data/co_story.txt")
    val output = "counts_out"

    val conf = new SparkConf()
    conf.setAppName("Word count")
    conf.setIfMissing("spark.master", "local")
    val sc = new SparkContext(conf)
    sc.setLogLevel("WARN")

    try {
      val words = sc.textFile(input)
        .flatMap(_.toLowerCase.replaceAll("[^a-z' ]", " ").split(" +"))
        .filter(!_.isEmpty)
      words.map((_, 1))
        .reduceByKey(_ + _)
        .map { case (word, n) => s"$word\t$n" }
        .saveAsTextFile(output)

      val again = sc.textFile(output + "/part-*").map(_.split("\t")).map(p => (p(0), p(1).toInt))
      println(s"${again.count()} different words, ${again.values.sum().toLong} in all")
      again.filter(_._2 >= 4).collect().sortBy(p => (-p._2, p._1)).foreach(println)
    } finally {
      sc.stop()
    }
  }
}
