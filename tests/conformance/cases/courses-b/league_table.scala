// Builds a football league table from match results.
case class Record(won: Int = 0, drawn: Int = 0, lost: Int = 0, scored: Int = 0, conceded: Int = 0) { def points = 3 * won + drawn; def diff = scored - conceded }

def record(us: Int, them: Int): Record = {
  val base = Record(scored = us, conceded = them)
  if (us > them) base.copy(won = 1)
  else if (us == them) base.copy(drawn = 1)
  else base.copy(lost = 1)
}

val results = sc.textFile("data/co_matches.csv").map(_.split(",").toList).flatMap {
  case _ :: home :: away :: h :: a :: Nil => List(home -> record(h.toInt, a.toInt), away -> record(a.toInt, h.toInt))
  case _ => Nil
}

val table = results.reduceByKey((a, b) =>
  Record(a.won + b.won, a.drawn + b.drawn, a.lost + b.lost, a.scored + b.scored, a.conceded + b.conceded))

println("""|Pos Team        W D L  GD Pts
           |-----------------------------""".stripMargin)
table.sortBy { case (team, r) => (-r.points, -r.diff, team) }.zipWithIndex().collect().foreach { case ((team, r), i) =>
  println(f"${i + 1}%3d $team%-11s ${r.won} ${r.drawn} ${r.lost} ${r.diff}%+3d ${r.points}%3d")
}
println(table.lookup("Town").head)
