// Flights between countries, typed and untyped.
import org.apache.spark.sql.{Dataset, SparkSession}
import org.apache.spark.sql.functions.{desc, max, sum}

case class Flight(dest: String, origin: String, count: BigInt)

object Flights {
  def busiest(flights: Dataset[Flight], n: Int): Array[Flight] = flights.sort(desc("count")).take(n)

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("Flights").getOrCreate()
    import spark.implicits._
    val csv = Seq("dest,origin,count", "UK,Spain,15", "UK,UK,340", "India,UK,62", "Spain,India,1").toDS()
    val df = spark.read.option("inferSchema", "true").option("header", "true").csv(csv)
    df.select(max("count")).take(1).foreach(println)
    df.groupBy("dest").sum("count").withColumnRenamed("sum(count)", "total").sort(desc("total")).limit(2).show()
    val flights = df.as[Flight]
    flights.filter(f => f.origin != f.dest).map(f => Flight(f.dest, f.origin, f.count + 5)).take(5).foreach(println)
    println(busiest(flights, 1).head.count)
    df.selectExpr("*", "(dest = origin) as within").show(2)
    df.agg(sum("count")).show()
    spark.stop()
  }
}
