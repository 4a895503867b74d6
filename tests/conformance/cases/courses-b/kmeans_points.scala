// K-means with a small point class and a tail-recursive loop.
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.SparkSession
import scala.annotation.tailrec

case class Point(x: Double, y: Double) {
  def +(o: Point): Point = Point(x + o.x, y + o.y)
  def /(n: Int): Point = Point(x / n, y / n)
  def distance(o: Point): Double = math.hypot(x - o.x, y - o.y)
  override def toString = f"($x%.3f, $y%.3f)"
}

object KMeansPoints {
  private val Eta = 1e-4

  def nearest(p: Point, means: Seq[Point]): Int = means.indices.minBy(i => p.distance(means(i)))

  @tailrec
  def iterate(points: RDD[Point], means: Vector[Point], round: Int = 1): Vector[Point] = {
    val moved = points.map(p => (nearest(p, means), (p, 1)))
      .reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2))
      .mapValues { case (total, n) => total / n }
      .collectAsMap()
    val next = means.zipWithIndex.map { case (old, i) => moved.getOrElse(i, old) }
    println(s"round $round: ${next.mkString(" ")}")
    if ((means zip next).forall { case (a, b) => a.distance(b) < Eta } || round >= 10) next
    else iterate(points, next, round + 1)
  }

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("kmeans").master("local[2]").getOrCreate()
    val points = spark.sparkContext.textFile("data/co_points.txt")
      .map(_.split(" ") match { case Array(x, y) => Point(x.toDouble, y.toDouble) })
      .cache()

    val means = iterate(points, points.take(3).toVector)
    println(points.map(nearest(_, means)).countByValue().toSeq.sorted.toList)
    spark.close()
  }
}
