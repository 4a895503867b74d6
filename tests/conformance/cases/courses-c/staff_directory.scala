// Joins employees to departments, once with a shuffle and once with a broadcast map.
case class Employee(id: Int, name: String, dept: Int, salary: Double, hired: String)
case class Department(id: Int, name: String, town: String)

val raw = sc.textFile("data/co_employees.csv")
val header = raw.first()
val employees = raw.filter(_ != header).map(_.split(",")).map(p => Employee(p(0).toInt, p(1), p(2).toInt, p(3).toInt, p(4)))
val departments = sc.textFile("data/co_departments.csv").map(_.split(",")).map(p => Department(p(0).toInt, p(1), p(2)))

val joined = employees.keyBy(_.dept).fullOuterJoin(departments.keyBy(_.id))
val notes = joined.values.flatMap {
  case (Some(e), None) => Some(s"${e.name} has no department")
  case (None, Some(Department(_, name, town))) => Some(s"$name in $town has no staff")
  case _ => None
}
notes.collect().sorted.foreach(println)

val names = sc.broadcast(departments.map(d => (d.id, d.name)).collectAsMap().toMap)
val payroll = employees.map(e => (names.value.getOrElse(e.dept, "Unknown"), List(e))).reduceByKey(_ ::: _)

payroll.collect().sortBy(_._1).foreach { case (dept, staff) =>
  val first = staff.minBy(_.hired)
  println(s"$dept: ${staff.map(_.name).sorted.mkString("/")}, cost ${staff.map(_.salary).sum}, since ${first.hired.slice(0, 4)}")
}
println(employees.sortBy(_.salary, false).first())
