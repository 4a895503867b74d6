// Mines an application log with a regular expression and counts lines with accumulators.
val Entry = """(\d{4}-\d\d-\d\d) (\d\d):\d\d:\d\d (\w+) \[(\w+)\] (.*)""".r
val Served = """request served in (\d+) ms""".r

val debugLines = sc.longAccumulator("debug lines")

val entries = sc.textFile("data/co_app.log").flatMap {
  case Entry(_, _, "DEBUG", _, _) =>
    debugLines.add(1)
    None
  case Entry(_, hour, level, component, message) => Some((hour.toInt, level, component, message))
  case _ => None
}.cache()

println("Entries: " + entries.count() + ", debug lines dropped: " + debugLines.value)

val errors = entries.filter(_._2 == "ERROR")
println("Errors that mention a timeout: " + errors.filter(_._4.contains("timeout")).count())

entries.map(e => ((e._1, e._2), 1)).reduceByKey(_ + _).sortByKey().collect().foreach {
  case ((hour, level), n) => println(f"$hour%02d:00 ${level.padTo(5, ' ')} " + "*" * n)
}

val times = entries.map(_._4).collect { case Served(ms) => ms.toInt }
println(s"Fastest ${times.min()} ms, slowest ${times.max()} ms")
