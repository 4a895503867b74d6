// Filters log lines with a method of a class that cannot be sent to the tasks.
// fails: Task not serializable
import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext}

class LineFinder(val query: String) {
  def isMatch(line: String): Boolean = line.contains(query)

  def withLocalCopy(lines: RDD[String]): RDD[String] = {
    val q = query
    lines.filter(_.contains(q))
  }

  def withMethod(lines: RDD[String]): RDD[String] = lines.filter(isMatch)
}

object FindLines {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("FindLines"))
    val log = sc.textFile("data/co_app.log")
    val finder = new LineFinder("WARN")

    println("With a local copy: " + finder.withLocalCopy(log).count())
    println("With the method: " + finder.withMethod(log).count())
    sc.stop()
  }
}
