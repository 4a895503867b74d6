// Columns
// Column expressions in place of functions. Spark can see inside them, and so can optimize them.

case class Word(value: String)

spark.conf.set("spark.sql.shuffle.partitions", 4)

val counts = spark.read.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .as[Word]
  .where($"value" === "Humpty" || $"value" === "Dumpty")
  .groupBy($"value")
  .agg(count($"value"))

counts.collect().foreach(println)
