// PageRank over a small web site, with the links partitioned once and cached.
import org.apache.spark.HashPartitioner
import org.apache.spark.sql.SparkSession

object SitePageRank {
  val Damping = 0.85

  def main(args: Array[String]): Unit = {
    val spark = SparkSession
      .builder
      .appName("SitePageRank")
      .getOrCreate()
    val iterations = if (args.length > 0) args(0).toInt else 5

    val links = spark.sparkContext.textFile("data/co_links.txt")
      .filter(line => line.nonEmpty && !line.startsWith("#"))
      .map { line =>
        val Array(from, to) = line.split("\\s+")
        (from, to)
      }
      .groupByKey(new HashPartitioner(3))
      .persist()

    var ranks = links.mapValues(_ => 1.0)
    for (i <- 1 to iterations) {
      val contributions = links.join(ranks).values.flatMap { case (targets, rank) =>
        targets.map(t => (t, rank / targets.size))
      }
      val received = contributions.reduceByKey(links.partitioner.get, _ + _)
      ranks = links.leftOuterJoin(received).mapValues { case (_, r) => (1 - Damping) + Damping * r.getOrElse(0.0) }
    }

    val output = ranks.collect().sortWith(_._2 > _._2)
    output.foreach(t => println(f"${t._1}%-6s has rank ${t._2}%.4f"))
    println(f"total ${output.map(_._2).sum}%.3f")
    spark.stop()
  }
}
