// Summarises an access log, keeping unreadable lines apart with Either.
case class Request(host: String, day: Int, method: String, path: String, status: Int, bytes: Long)

val pattern = raw"""^(\S+) \S+ \S+ \[(\d+)/\w+/[^\]]+\] "(\w+) (\S+) [^"]*" (\d{3}) (\S+)""".r

val parsed = sc.textFile("data/co_access.log").map { line =>
  val result: Either[String, Request] = pattern.findFirstMatchIn(line) match {
    case Some(m) =>
      Right(Request(m.group(1), m.group(2).toInt, m.group(3), m.group(4), m.group(5).toInt, m.group(6).toLongOption.getOrElse(0L)))
    case None => Left(line)
  }
  result
}.cache()

parsed.filter(_.isLeft).collect().foreach(println)
val requests = parsed.collect { case Right(r) => r }

def kind(status: Int) = status / 100 match {
  case 2 | 3 => "fine"
  case 4 => "client error"
  case other => s"server error (${other}xx)"
}
requests.map(r => kind(r.status)).countByValue().toSeq.sortBy(_._1).foreach { case (k, n) => println(s"$k: $n") }

val traffic = requests.map(r => (r.path.takeWhile(_ != '?'), r.bytes)).reduceByKey(_ + _)
traffic.map(_.swap).top(3).foreach { case (bytes, path) => println(f"$path%-16s $bytes%,8d bytes") }
println("Hosts that posted: " + requests.filter(_.method equalsIgnoreCase "post").map(_.host).distinct().collect().sorted.mkString(" "))
