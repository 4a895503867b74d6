// Degrees of separation between two heroes, by breadth-first search with an accumulator.
import org.apache.log4j._
import org.apache.spark._
import org.apache.spark.rdd._
import org.apache.spark.util.LongAccumulator
import scala.collection.mutable.ArrayBuffer

object HeroSearch {
  val start = 4
  val target = 10

  type Info = (Array[Int], Int, String)
  type Node = (Int, Info)

  def toNode(line: String): Node = {
    val ids = line.trim.split("\\s+").map(_.toInt)
    if (ids(0) == start) (ids(0), (ids.tail, 0, "GRAY")) else (ids(0), (ids.tail, 9999, "WHITE"))
  }

  def expand(hits: LongAccumulator)(node: Node): Array[Node] = {
    val (id, (links, distance, colour)) = node
    val out = new ArrayBuffer[Node]()
    if (colour == "GRAY") {
      for (other <- links) {
        if (other == target) hits.add(1)
        val entry: Node = (other, (Array(), distance + 1, "GRAY"))
        out += entry
      }
    }
    out += ((id, (links, distance, if (colour == "GRAY") "BLACK" else colour)))
    out.toArray
  }

  def merge(a: Info, b: Info): Info = {
    val shades = List("WHITE", "GRAY", "BLACK")
    (a._1 ++ b._1, a._2.min(b._2), Seq(a._3, b._3).maxBy(c => shades.indexOf(c)))
  }

  def main(args: Array[String]): Unit = {
    Logger.getLogger("org").setLevel(Level.ERROR)
    val sc = new SparkContext("local[2]", "HeroSearch")
    val counter = sc.longAccumulator("hits")
    var graph: RDD[Node] = sc.textFile("data/co_hero_graph.txt").map(toNode)

    for (round <- 1 to 10) {
      val expanded = graph.flatMap(expand(counter))
      println("Round " + round + ": " + expanded.count() + " values")
      if (counter.value > 0) {
        println(s"Found hero $target after $round steps, from ${counter.value} direction(s)")
        return
      }
      graph = expanded.reduceByKey(merge)
    }
    println("Not connected")
  }
}
