// reduceByKey
// An RDD of (word, 1) pairs. Each partition adds up its own pairs first, so it sends one record per word.

val counts = sc.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .filter(word => word == "Humpty" || word == "Dumpty")
  .map(word => (word, 1))
  .reduceByKey(_ + _, 4)

counts.collect().sorted.foreach(println)
