// Counts which words stand next to each other, by the pairs and the stripes method.
// The sort samples records in the order of a JVM hash table, so its ranges differ on purpose.
// jobs: ignore
import scala.collection.mutable

val sentences = sc.textFile("data/co_story.txt")
  .map(_.toLowerCase.filter(c => c.isLetter || c.isWhitespace).split("\\s+").filter(_.nonEmpty))
  .filter(_.length > 1)

// pairs
val pairs = sentences.flatMap(_.sliding(2).map { case Array(a, b) => ((a, b), 1) }).reduceByKey(_ + _)
pairs.sortBy({ case ((a, b), n) => (-n, a, b) }, true, 2).take(5).foreach(println)

// stripes
val stripes = sentences.flatMap { words =>
  val rows = mutable.HashMap[String, Map[String, Int]]()
  for (i <- 0 until words.length - 1) {
    val row = rows.getOrElse(words(i), Map.empty[String, Int])
    rows(words(i)) = row.updated(words(i + 1), row.getOrElse(words(i + 1), 0) + 1)
  }
  rows
}.reduceByKey((a, b) => a ++ b.map { case (w, n) => w -> (n + a.getOrElse(w, 0)) })

for (word <- List("stood", "said", "was"); stripe <- stripes.lookup(word)) {
  val total = stripe.values.sum.toDouble
  println(word + ": " + stripe.toList.sorted.map { case (w, n) => f"$w ${n / total}%.2f" }.mkString(", "))
}
println("Same totals: " + (pairs.values.sum() == stripes.map(_._2.values.sum).sum()))
