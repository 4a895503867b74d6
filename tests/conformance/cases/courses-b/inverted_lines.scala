// Builds an index from each word to the lines of the story where it occurs.
import scala.io.Source

val stop = sc.broadcast(Source.fromFile("data/co_stopwords.txt").getLines().map(_.trim).toSet)
val wordPattern = "[a-z]+(?:'[a-z]+)?".r

val occurrences = for {
  numbered <- sc.textFile("data/co_story.txt").zipWithIndex()
  word <- wordPattern.findAllIn(numbered._1.toLowerCase).toList
  if !stop.value(word)
} yield (word, numbered._2 + 1)

val index = occurrences
  .aggregateByKey(Set.empty[Long])(_ + _, _ ++ _)
  .mapValues(_.toVector.sorted)
  .cache()

index.filter(_._2.size >= 3).sortByKey().collect().foreach { case (word, lines) =>
  println(s"${word.capitalize}: ${lines.mkString(", ")}")
}

val both = Seq("cook", "pilot").map(w => index.lookup(w).flatten).reduce(_ intersect _)
println("cook AND pilot: " + both.mkString(" "))
println("words used on one line only: " + index.values.filter(_.length == 1).count)
