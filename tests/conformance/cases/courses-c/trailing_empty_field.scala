// Reads the manager column, forgetting that split drops empty fields at the end of a line.
// fails: ArrayIndexOutOfBoundsException
case class Staff(id: Int, name: String, manager: String)

val lines = sc.textFile("data/co_employees.csv")
val columns = lines.first().split(",")
println("Columns: " + columns.zipWithIndex.map { case (c, i) => s"$i=$c" }.mkString(" "))

val rows = lines.filter(!_.startsWith("id")).map(_.split(","))
println("Rows: " + rows.count())

val staff = rows.map(r => Staff(r(0).toInt, r(1), r(5)))
val teamSizes = staff
  .filter(_.manager != "")
  .map(s => (s.manager, 1))
  .reduceByKey(_ + _)

println("Team sizes:")
teamSizes.collect().sorted.foreach { case (manager, n) =>
  println(s"  manager $manager leads $n")
}
