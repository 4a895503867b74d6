// Maps and sets print their entries in the order that Scala's hash tables give.
import scala.collection.immutable.{ListMap, TreeMap, TreeSet}
import scala.collection.mutable
import scala.util.Try

val words = "one for sorrow two for mirth three for a funeral and four for birth".split(" ").toList
val small = Map("z" -> 1, "a" -> 2)
val counts = words.groupBy(identity).map { case (word, all) => word -> all.size }
println(s"$counts ${small.mkString("; ")} ${small.toList.mkString("; ")}")
println(s"$small ${small + ("m" -> 3)} ${small - "z"} ${small ++ Map("a" -> 9)} ${small.updated("b", 0)} ${small.map(_.swap)} ${small.map(_._2)}")
println(s"${small("a")} ${small.get("q")} ${small.getOrElse("q", -1)} ${small.contains("z")} ${small.keys} ${small.values} ${small.values.sum} ${small.toList}")
println(s"${counts.filter(_._2 > 1)} ${counts.keys.toList} ${counts.maxBy(_._2)} ${counts.toSeq.sortBy(p => (-p._2, p._1)).take(2)} ${counts.keySet.size}")
println(s"${small.view.mapValues(_ + 1).toMap} ${small.mapValues(_ * 2)} ${small.filterKeys(_ == "a").toMap} ${small.transform((k, v) => k * v)} ${small.withDefaultValue(0)("q")}")
println(words.zipWithIndex.toMap)
println(words.toArray.groupBy(_.length > 3).map { case (long, all) => (long, all.length) } + " " + words.toArray.groupBy(_.head).keys)
println(words.foldLeft(Map.empty[Int, Int])((tally, word) => tally + (word.length -> (tally.getOrElse(word.length, 0) + 1))))
println((1 to 40).toSet)
println(s"${Set(3, 1, 2)} ${words.toSet} ${Set(1, 2) | Set(3)} ${Set(1, 2) & Set(2)} ${Set(1, 2) -- List(1)} ${Set(1, 2, 3).map(_ % 2)} ${Set(1)(1)} ${Set(1).subsetOf(Set(1, 2))}")
println(s"${words.filterNot(Set("for", "a", "and")).size} ${List("a", "z").map(small)} ${Set(1, 2) == Set(2, 1)} ${small == Map("a" -> 2, "z" -> 1)} ${Map((1, 2) -> List(3))((1, 2))}")
println(s"${TreeMap(counts.toSeq: _*).take(3)} ${TreeSet(3, 1, 2) + 0} ${TreeSet(1, 2)(Ordering[Int].reverse)} ${ListMap(counts.toSeq.sortBy(_._1): _*).drop(8)}")

val tally = mutable.Map[String, Int]()
for (word <- words) tally(word) = tally.getOrElse(word, 0) + 1
println(tally)
tally -= "for"
tally += "five" -> 5
tally("a") += 10
println(s"${tally.remove("one")} ${tally.put("two", 2)} ${tally.getOrElseUpdate("six", 6)} ${tally("a")} ${tally.size}")
val index = mutable.LinkedHashMap.empty[Char, mutable.ListBuffer[String]]
words.distinct.foreach(word => index.getOrElseUpdate(word.head, mutable.ListBuffer()) += word)
println(index)
val seen = mutable.Set("x", "hello", "q")
println(s"${seen.add("x")} ${seen.add("b")} $seen ${mutable.Map("pear" -> 1, "fig" -> 2, "apple" -> 3)}")
var frozen = Map(1 -> "a")
val earlier = frozen
frozen += 2 -> "b"
frozen += (3 -> "c")
println(s"$earlier $frozen ${Try(frozen(4))}")
for ((key, value) <- frozen if key > 1) print(s"$key$value ")
println(for ((key, value) <- frozen) yield (value, key))
