// Predicts passing an exam from hours of study and sleep with logistic regression.
import org.apache.spark.rdd.RDD
import org.apache.spark.{SparkConf, SparkContext}
import scala.math.{exp, log}

object LogisticByHand {
  type Vec = Array[Double]
  case class Example(x: Vec, y: Double)

  def dot(a: Vec, b: Vec): Double = a.zip(b).map { case (p, q) => p * q }.sum
  def sigmoid(z: Double) = 1.0 / (1.0 + exp(-z))

  def loss(data: RDD[Example], w: Vec): Double =
    data.map { e =>
      val p = sigmoid(dot(w, e.x))
      -(e.y * log(p) + (1 - e.y) * log(1 - p))
    }.mean()

  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setAppName("Logistic").setMaster("local[2]")
    val sc = new SparkContext(conf)
    val data = sc.textFile("data/co_exam.csv").map { line =>
      val v = line.split(',').map(_.toDouble)
      Example(Array(1.0, v(1) - 5, v(2) - 6.5), v.head)
    }.cache()
    val n = data.count()

    var w = Array.fill(3)(0.0)
    for (i <- 1 to 12) {
      val current = w
      val gradient = data
        .map(e => e.x.map(_ * (sigmoid(dot(current, e.x)) - e.y)))
        .reduce((a, b) => a.indices.map(j => a(j) + b(j)).toArray)
      w = Array.tabulate(3)(j => current(j) - 0.5 * gradient(j) / n)
      if (i % 4 == 0) println(f"iteration $i%2d loss ${loss(data, w)}%.4f")
    }

    val weights = w
    println("w = " + weights.map("%.3f".format(_)).mkString("[", ", ", "]"))
    val right = data.filter(e => (dot(weights, e.x) > 0) == (e.y == 1.0)).count()
    println(s"accuracy: ${100.0 * right / n}%")
    sc.stop()
  }
}
