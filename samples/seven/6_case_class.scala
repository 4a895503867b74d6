// Case class
// A Dataset of a class of our own. Its field must be named after the column that fills it.

case class Word(value: String)

spark.conf.set("spark.sql.shuffle.partitions", 4)

val counts = spark.read.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .as[Word]
  .filter(word => word.value == "Humpty" || word.value == "Dumpty")
  .groupBy("value")
  .count()

counts.collect().foreach(println)
