// CSV parsed in a def, and an average for each key.
import org.apache.spark.SparkContext

object CsvAverage {
  def parse(line: String): (String, Double) = {
    val fields = line.split(",")
    val product = fields(2)
    val cents = fields(3).toDouble
    (product, cents)
  }

  def main(args: Array[String]): Unit = {
    val sc = SparkContext.getOrCreate()
    val totals = sc.textFile(args(0))
      .map(parse)
      .mapValues(cents => (cents, 1))
      .reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2))
    for ((product, average) <- totals.mapValues(total => total._1 / total._2).collect().sorted.take(10))
      println(s"$product ${average.toInt}")
  }
}
