// Orders joined to their customers, and added up by region.
import org.apache.spark.SparkContext

object Join {
  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate()
    val orders = sc.textFile(args(0)).map(_.split(",")).map(f => (f(1).toInt, f(3).toLong))
    val regions = sc.textFile(args(1)).map(_.split(",")).map(f => (f(0).toInt, f(2)))
    val spent = orders.join(regions).map { case (_, (cents, region)) => (region, cents) }.reduceByKey(_ + _)
    for ((region, cents) <- spent.collect().sorted) println(s"$region $cents")
  }
}
