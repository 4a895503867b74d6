// Dataset
// A Dataset of strings. Its one column is called value, and functions get plain strings.

spark.conf.set("spark.sql.shuffle.partitions", 4)

val counts = spark.read.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .filter(word => word == "Humpty" || word == "Dumpty")
  .groupBy("value")
  .count()

counts.show()
