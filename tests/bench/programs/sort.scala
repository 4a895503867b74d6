// Every order sorted by its price, and a few of them printed from all along the order.
import org.apache.spark.SparkContext

object Sort {
  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate()
    val orders = sc.textFile(args(0)).map(_.split(",")).map(f => (f(3).toInt, f(2)))
    for (((cents, _), _) <- orders.sortByKey().zipWithIndex().filter(_._2 % 100000 == 0).collect()) println(cents)
  }
}
