// Counts item sets of size one to three in shopping baskets and derives rules.
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.storage.StorageLevel
import scala.collection.mutable

object BasketItemsets {
  final val MinSupport = 3

  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate(new SparkConf().setAppName(getClass.getSimpleName))
    val baskets = sc.textFile("data/co_baskets.txt")
      .map(_.split(",").toList.sorted)
      .persist(StorageLevel.MEMORY_AND_DISK)

    val support = mutable.Map[List[String], Int]()
    for (k <- 1 to 3) {
      val frequent = baskets.flatMap(_.combinations(k)).map(_ -> 1).reduceByKey(_ + _).filter(_._2 >= MinSupport).collect()
      println(s"size $k: ${frequent.length} frequent sets")
      support ++= frequent
    }

    val rules = mutable.ListBuffer.empty[(String, Double)]
    for ((items, n) <- support if items.size > 1; right <- items) {
      val left = items.filterNot(_ == right)
      rules += (left.mkString("{", ",", "}") + " => " + right) -> n.toDouble / support(left)
    }

    rules.sortBy { case (text, confidence) => (-confidence, text) }.take(8).foreach { case (text, confidence) =>
      println(f"$text%-28s ${confidence * 100}%5.1f%%")
    }
    baskets.unpersist()
    sc.stop()
  }
}
