// A join
// Two RDDs meet by key, in Scala. See which
// side has to move, and what becomes of a
// key that only one side has.
import org.apache.spark.SparkContext

object Join {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local[2]", "Join")

    val stalls = sc.parallelize(Seq(
      (1, "bread"), (2, "cheese"), (3, "fruit"), (4, "honey")), 2)
    val sales = sc.parallelize(Seq(
      (1, 3), (3, 5), (1, 4), (2, 9), (3, 1), (5, 2)), 2)
    val takings = sales.reduceByKey(_ + _)

    println("Stalls that sold something:")
    stalls.join(takings).collect().sortBy(_._1).foreach(println)

    println("Every stall:")
    val all = stalls.leftOuterJoin(takings).map {
      case (_, (name, sold)) => (name, sold.getOrElse(0))
    }
    all.collect().sorted.foreach(println)
    sc.stop()
  }
}
