// Secondary sort: partitions prices by symbol and orders each partition by date.
import org.apache.spark.{Partitioner, SparkConf, SparkContext}

case class StockKey(symbol: String, date: String)

object StockKey {
  implicit val ordering: Ordering[StockKey] = Ordering.by(k => (k.symbol, k.date))
}

class SymbolPartitioner(partitions: Int) extends Partitioner {
  require(partitions > 0, s"need at least one partition, not $partitions")

  override def numPartitions: Int = partitions

  override def getPartition(key: Any): Int = {
    val k = key.asInstanceOf[StockKey]
    math.abs(k.symbol.hashCode) % numPartitions
  }
}

object StockSecondarySort {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("SecondarySort"))
    val rows = sc.textFile("data/co_stocks.csv")
      .mapPartitionsWithIndex((i, it) => if (i == 0) it.drop(1) else it)
      .map(_.split(","))

    val keyed = rows.map(r => (StockKey(r(0), r(1)), r(3).toDouble))
    val sorted = keyed.repartitionAndSortWithinPartitions(new SymbolPartitioner(2))

    sorted.glom().collect().zipWithIndex.foreach { case (part, i) =>
      println(s"--- partition $i: ${part.length} rows")
      for (symbol <- part.map(_._1.symbol).distinct) {
        val prices = part.collect { case (StockKey(`symbol`, _), price) => price }
        println(symbol + ": " + prices.mkString(" "))
      }
    }
    sc.stop()
  }
}
