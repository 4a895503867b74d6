// groupBy
// An RDD of words, grouped and then measured. Every single word crosses the shuffle before it is counted.

val counts = sc.textFile("data/humpty.txt")
  .flatMap(_.split(" "))
  .filter(word => word == "Humpty" || word == "Dumpty")
  .groupBy((word: String) => word, 4)
  .map { case (word, copies) => (word, copies.size) }

counts.collect().sorted.foreach(println)
