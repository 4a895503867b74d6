// Scalding tour
// Pipes, groups and a join, step by step,
// on a rhyme that keeps growing.
import scala.io.Source
import com.twitter.scalding.TypedPipe

// A pipe can start from any collection: here, the lines with their numbers.
val text = Source.fromFile("data/jack.txt").getLines().toList
val lines = TypedPipe.from(text.zipWithIndex)

// map gives one record for each line, a list. flatten takes the lists apart.
val lists = lines.map { case (line, _) => line.split(" ").toList }
val words = lists.flatten

// After group, calls work on each key's values.
val counts = words.map { word => (word, 1L) }.group.sum
println("Words that come more than three times:")
counts.filter { case (_, count) => count > 3 }.dump

// Only a group can be sorted, so groupAll puts everything under the key ().
println("The three commonest:")
val commonest = counts
  .groupAll
  .sortBy { case (word, count) => (-count, word) }
  .take(3)
  .values
commonest.dump

// flatMap is map and flatten in one. max keeps each word's last line number.
val places = lines.flatMap { case (line, number) =>
  line.split(" ").toList.map { word => (word, number) }
}
val animals = Set("cat", "dog", "rat")
val lastSeen = places.filterKeys(animals).group.max

// A join matches keys, so both sides are turned to have the number first.
println("The last line of each animal:")
lastSeen.swap.group.join(lines.swap.group).dump
