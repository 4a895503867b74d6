// Average delay per carrier, treating a missing delay as a cancelled flight.
import scala.util.{Try, Success, Failure}

case class Flight(date: String, carrier: String, origin: String, dest: String, delay: Option[Int], distance: Int)

def parse(line: String): Try[Flight] = Try {
  val f = line.split(",", -1)
  Flight(f(0), f(1), f(2), f(3), Try(f(4).toInt).toOption, f(5).toInt)
}

val attempts = sc.textFile("data/co_flights.csv").map(parse)
attempts.take(2).foreach {
  case Success(flight) => println("ok: " + flight)
  case Failure(e) => println("skipped: " + e.getMessage)
}

val flights = attempts.flatMap(_.toOption).cache()
println(s"Cancelled: ${flights.filter(_.delay.isEmpty).count()} of ${flights.count()}")

val delays = flights.flatMap(f => f.delay.map(d => (f.carrier, d)))
val summary = delays.aggregateByKey((0, 0, Int.MinValue))(
  (acc, d) => (acc._1 + d, acc._2 + 1, acc._3 max d),
  (a, b) => (a._1 + b._1, a._2 + b._2, a._3 max b._3))

println("carrier flights  mean worst")
for ((carrier, (total, n, worst)) <- summary.sortByKey().collect())
  println("%-7s %7d %5.1f %5d".format(carrier, n, total.toDouble / n, worst))
