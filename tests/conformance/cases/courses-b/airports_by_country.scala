// Lists airports per country and finds the nearest pair by great-circle distance.
package org.example.airports

import org.apache.spark.{SparkConf, SparkContext}
import scala.math._

object Csv {
  val Comma = ",(?=([^\"]*\"[^\"]*\")*[^\"]*$)"
  def cells(line: String): Array[String] = line.split(Comma).map(_.stripPrefix("\"").stripSuffix("\""))
}

case class Airport(id: Int, name: String, country: String, code: Option[String], lat: Double, lon: Double) {
  def kmTo(that: Airport): Double = {
    val h = pow(sin(toRadians(that.lat - lat) / 2), 2) +
      cos(lat.toRadians) * cos(that.lat.toRadians) * pow(sin(toRadians(that.lon - lon) / 2), 2)
    2 * 6371 * asin(sqrt(h))
  }
  override def toString: String = s"$name (${code.getOrElse("no code")})"
}

object AirportsByCountry {
  def main(args: Array[String]) {
    val conf = new SparkConf().setAppName("airports").setMaster("local[3]")
    val sc = new SparkContext(conf)

    val airports = sc.textFile("data/co_airports.csv").map(Csv.cells).map { c =>
      Airport(c(0).toInt, c(1), c(3), Option(c(4)).filter(_.nonEmpty), c(5).toDouble, c(6).toDouble)
    }

    val byCountry = airports.keyBy(_.country).groupByKey()
    for ((country, list) <- byCountry.collectAsMap().toSeq.sortBy(_._1))
      println(country + ": " + list.toList.sortBy(_.id))

    val (km, a, b) = airports.cartesian(airports)
      .filter { case (x, y) => x.id < y.id }
      .map { case (x, y) => (x kmTo y, x, y) }
      .min()(Ordering.by(_._1))
    println(s"Nearest: $a and $b, ${round(km)} km")
  }
}
