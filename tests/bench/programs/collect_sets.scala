// Each product's different customers, gathered in an immutable set.
import org.apache.spark.SparkContext

object CollectSets {
  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate()
    val orders = sc.textFile(args(0)).map(_.split(",")).map(f => (f(2), f(1).toInt))
    val customers = orders.aggregateByKey(Set.empty[Int])(_ + _, _ ++ _)
    println(customers.values.map(_.size.toLong).reduce(_ + _))
  }
}
