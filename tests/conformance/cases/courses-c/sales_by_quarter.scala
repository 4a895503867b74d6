// A table of revenue by region and quarter, saved as text and read back.
import java.time.LocalDate

case class Sale(date: java.time.LocalDate, region: String, product: String, quantity: Int, price: Double)

val sales = sc.textFile("data/co_sales.csv")
  .filter(line => !line.startsWith("date"))
  .map(line => line.split(",").map(_.trim))
  .map(c => Sale(LocalDate.parse(c(0)), c(1), c(2), c(4).toInt, c(5).toDouble))

val revenue = sales
  .map(s => ((s.region, (s.date.getMonthValue - 1) / 3 + 1), Math.round(s.quantity * s.price * 100)))
  .reduceByKey(_ + _)

revenue.sortByKey().map { case ((region, q), cents) => Seq(region, q, cents).mkString(";") }.coalesce(1).saveAsTextFile("quarters")

val cells = sc.textFile("quarters").map(_.split(";")).map(c => (c(0), c(1).toInt) -> c(2).toLong).collect().toMap
val regions = cells.keys.map(_._1).toList.sorted

print(" " * 6)
(1 to 4).foreach(q => print("%10s".format("Q" + q)))
println()
for (region <- regions) {
  val row = (1 to 4).map(q => cells.get((region, q)).fold("-")(c => f"${c / 100.0}%.2f"))
  println(f"$region%-6s" + row.map(c => f"$c%10s").mkString)
}
println("Sales per year: " + sales.map(_.date.getYear).countByValue().toList.sorted)
