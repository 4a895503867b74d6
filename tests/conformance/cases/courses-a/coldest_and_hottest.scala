// Finds the lowest and highest temperature at each weather station.
package edu.example.spark

import org.apache.spark._
import org.apache.spark.SparkContext._
import org.apache.log4j._
import scala.math.{max, min}

object ColdestAndHottest {

  def parseLine(line: String): (String, String, Float) = {
    val fields = line.split(",")
    val fahrenheit = fields(3).toFloat * 0.1f * (9.0f / 5.0f) + 32.0f
    (fields(0), fields(2), fahrenheit)
  }

  /** Where the work starts */
  def main(args: Array[String]) {
    Logger.getLogger("org").setLevel(Level.ERROR)
    val sc = new SparkContext("local[*]", "ColdestAndHottest")

    val parsed = sc.textFile("data/co_weather.csv").map(parseLine)
    val lows = parsed.filter(x => x._2 == "TMIN").map(x => (x._1, x._3)).reduceByKey((x, y) => min(x, y))
    val highs = parsed.filter(_._2 == "TMAX").map(x => (x._1, x._3)).reduceByKey(max(_, _))

    for (result <- lows.collect().sorted) {
      val station = result._1
      val temp = result._2
      val formatted = f"$temp%.2f F"
      println(s"$station minimum temperature: $formatted")
    }
    highs.sortByKey().collect().foreach(println)
    sc.stop()
  }
}
