val lines = spark.read.textFile("data/frames-e/speech.txt")
println(s"First line: ${lines.first()}")
println(s"Lines about the river: ${lines.filter(_.contains("river")).count()}")

val longest = lines.map(_.split(" ").length).reduce((a, b) => math.max(a, b))
println(s"Most words on a line: $longest")

val words = lines.flatMap(_.toLowerCase.split("\\W+")).filter(_.nonEmpty)
words.cache()
words.printSchema()

words.groupBy("value").count().orderBy(desc("count"), asc("value")).limit(4).show()

val byLength = words.distinct()
  .withColumn("letters", length($"value"))
  .groupBy("letters")
  .agg(array_sort(collect_set("value")).as("words"))
  .orderBy("letters")
byLength.show(20, false)

val total = words.rdd.map(_.length).sum()
println(f"Mean length: ${total / words.count()}%.2f")
words.unpersist()
