import org.apache.spark.sql.expressions.Window

val games = Seq(
  ("Otters", "Hawks", 2, 1), ("Foxes", "Bears", 0, 0), ("Hawks", "Foxes", 3, 1),
  ("Bears", "Otters", 1, 4), ("Otters", "Foxes", 1, 1), ("Hawks", "Bears", 0, 2)
).toDF("home", "away", "home_goals", "away_goals")

val atHome = games.select($"home".as("team"), $"home_goals".as("scored"), $"away_goals".as("conceded"))
val visiting = games.select($"away".as("team"), $"away_goals".as("scored"), $"home_goals".as("conceded"))

val results = atHome.union(visiting)
  .withColumn("points", when($"scored" > $"conceded", 3).when($"scored" === $"conceded", 1).otherwise(0))

val table = results.groupBy($"team")
  .agg(count(lit(1)).as("played"), sum($"points").as("points"), sum($"scored" - $"conceded").as("diff"))
  .withColumn("place", rank().over(Window.orderBy($"points".desc, $"diff".desc)))
table.orderBy("place").show()

val top = table.filter($"place" === 1).head()
println(s"${top.getAs[String]("team")} win with ${top.getAs[Long]("points")} points")
results.groupBy("team").pivot("points", Seq(3, 1, 0)).count().na.fill(0).orderBy("team").show()
