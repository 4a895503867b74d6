// Counts how often each rating was given and how generous each user is.
package com.example.course

import org.apache.log4j._
import org.apache.spark._

/** Ratings are lines of user, film, stars and time, separated by tabs. */
object RatingsTally {

  def main(args: Array[String]) {
    Logger.getLogger("org").setLevel(Level.ERROR)
    Logger.getLogger("akka").setLevel(Level.OFF)

    val sc = new SparkContext("local", "RatingsTally")
    val lines = sc.textFile("data/co_ratings.tsv")

    val results = lines.map(x => x.toString().split("\t")(2)).countByValue()
    val total = results.values.sum
    results.toSeq.sortBy(_._1).foreach(println)
    for ((stars, n) <- results.toList.sortWith(_._1 > _._1))
      println("*".repeat(stars.toInt).reverse.padTo(5, ' ').reverse + " " + (n * 100 / total) + "%")

    val byUser = lines.map(_.split("\t")).map(f => (f(0).toInt, f(2).toFloat)).groupByKey()
    val means = byUser.map { case (user, stars) => (stars.sum / stars.size, user) }
    println("Most generous: " + means.max())
    println("Harshest: " + means.min())
  }
}
