// SQL
// The words as a temporary view, counted by a query. It becomes the same kind of plan as the method calls.

spark.conf.set("spark.sql.shuffle.partitions", 4)

spark.read.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .createOrReplaceTempView("words")

val counts = spark.sql("""
  SELECT value, COUNT(*) AS total
  FROM words
  WHERE value IN ('Humpty', 'Dumpty')
  GROUP BY value""")

counts.show()
