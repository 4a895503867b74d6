// A typed aggregate of one's own.
import org.apache.spark.sql.{Encoder, Encoders, SparkSession}
import org.apache.spark.sql.expressions.Aggregator

case class Sale(shop: String, amount: Double)
case class Running(sum: Double, count: Long)

object Mean extends Aggregator[Sale, Running, Double] {
  def zero: Running = Running(0.0, 0L)
  def reduce(b: Running, sale: Sale): Running = Running(b.sum + sale.amount, b.count + 1)
  def merge(a: Running, b: Running): Running = Running(a.sum + b.sum, a.count + b.count)
  def finish(r: Running): Double = r.sum / r.count
  def bufferEncoder: Encoder[Running] = Encoders.product[Running]
  def outputEncoder: Encoder[Double] = Encoders.scalaDouble
}

object MeanAggregator {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    import spark.implicits._
    val sales = Seq(Sale("north", 10), Sale("south", 4.5), Sale("north", 20), Sale("west", 8)).toDS()
    sales.groupByKey(_.shop).reduceGroups((a, b) => Sale(a.shop, a.amount + b.amount)).map(_._2).orderBy("shop").show()
    sales.select(Mean.toColumn.name("mean")).show()
    sales.groupByKey(_.shop).agg(Mean.toColumn.name("mean")).orderBy("key").show()
    spark.stop()
  }
}
