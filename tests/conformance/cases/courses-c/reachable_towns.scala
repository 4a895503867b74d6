// Transitive closure of a one-way road map: which towns can be reached from which.
import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext}

object Reachable extends Serializable {
  type Town = String
  type Road = (Town, Town)

  @transient lazy val conf: SparkConf = new SparkConf().setMaster("local[2]").setAppName("Reachable")
  @transient lazy val sc: SparkContext = new SparkContext(conf)

  def roads(path: String): RDD[Road] =
    for (line <- sc.textFile(path); parts = line.split(" ")) yield (parts(0), parts(1))

  def main(args: Array[String]): Unit = {
    var paths = roads("data/co_roads.txt").cache()
    val reversed = paths.map(_.swap)

    var before = 0L
    var now = paths.count()
    do {
      before = now
      paths = paths.union(paths.join(reversed).map(x => (x._2._2, x._2._1))).distinct(2).cache()
      now = paths.count()
      println(s"$before -> $now paths")
    } while (now != before)

    paths.groupByKey().mapValues(_.toSeq.sorted.mkString).collect().sorted.foreach {
      case (from, to) => println(from + " reaches " + to)
    }
    sc.stop()
  }
}
