// Word frequencies with the DataFrame API and the default number of shuffle partitions.
spark.conf.set("spark.sql.shuffle.partitions", "200")
val lines = spark.read.textFile("data/humpty.txt")
println(lines.count())
println(lines.first())
println(lines.filter(line => line.contains("Humpty")).count())
println(lines.map(line => line.split(" ").length).reduce((a, b) => if (a > b) a else b))

val stop = Seq("a", "the", "and", "on", "all")
val words = lines
  .select(explode(split(lower($"value"), "\\W+")).as("word"))
  .filter(length($"word") > 0 && !$"word".isin(stop: _*))
val counts = words.groupBy("word").count()
counts.orderBy($"count".desc, $"word").show(5)

val initials = words.withColumn("initial", substring($"word", 1, 1))
  .groupBy($"initial")
  .agg(countDistinct("word").as("words"), max(length($"word")).as("longest"))
initials.sort("initial").show(false)

val typed = lines.flatMap(_.split("\\s+")).groupByKey(identity).count()
typed.printSchema()
println(typed.filter(_._2 > 1).collect().sortBy(_._1).mkString(", "))
