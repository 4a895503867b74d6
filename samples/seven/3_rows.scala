// Rows
// An RDD turned into a DataFrame. Its records are Rows, whose cells a function reads by position.

spark.conf.set("spark.sql.shuffle.partitions", 4)

val counts = sc.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .toDF("word")
  .filter(row => row(0) == "Humpty" || row(0) == "Dumpty")
  .groupBy("word")
  .count()

counts.collect().foreach(println)
