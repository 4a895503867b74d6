// Every version of a long immutable collection keeps its contents, whatever is made from it later.
val random = new scala.util.Random(7)
def recent[A](versions: collection.Seq[A]): A =
  if (random.nextInt(4) > 0) versions.last else versions(random.nextInt(versions.size))

val lists = collection.mutable.ArrayBuffer((1 to 60).toList)
for (n <- 100 until 400) {
  val list = recent(lists)
  lists += (random.nextInt(8) match {
    case 0 | 1 => n :: list
    case 2 => list :+ n
    case 3 => List(n, -n) ::: list
    case 4 => list ++ Some(n)
    case 5 => list.drop(1)
    case 6 => list.dropRight(2)
    case _ => list.take(3) ++ list
  })
}
println(lists.map(_.hashCode).hashCode, lists.map(_.size).sum, lists.last)

val maps = collection.mutable.ArrayBuffer((1 to 40).map(n => n -> n).toMap)
for (n <- 100 until 400) {
  val map = recent(maps)
  val key = random.nextInt(90)
  maps += (random.nextInt(5) match {
    case 0 => map + (key -> n)
    case 1 => map.updated(key, map.getOrElse(key, 0) + 1)
    case 2 => map ++ List(key -> n, key -> -n, n -> key)
    case 3 => map - key
    case _ => map ++ map.take(2).map { case (k, v) => k -> (v + 1) }
  })
}
println(maps.reverse.map(_.hashCode).hashCode, maps.map(_.size).sum, maps(150))

val few = (1 to 40).toSet + 41
val more = few + 42
val most = more ++ Set(43, 1)
println(few.size, most.size, more.size, few(42), more(43), (few | Set(50)).size, most.sum)
val nested = Set[Any](1 to 40: _*) + 41
val holding = nested + nested + 42
println(nested.size, holding.size, holding(nested), (nested + 43).size, nested.size)

val sorted = collection.immutable.TreeMap((1 to 40).map(n => n -> "x"): _*) + (0 -> "a")
val longer = sorted + (-1 -> "b") + (0 -> "c")
println(longer.take(3), sorted.take(3))
val counts = (1 to 40).map(n => n -> n).toMap.withDefaultValue(-1) + (41 -> 1)
println((counts + (42 -> 2))(99), (counts ++ Map(43 -> 3))(99), counts(42))
println((maps(0) ++ List("no pair")).size)

var array = Array.range(0, 40)
array :+= 40
val before = array
array :+= 41
array(0) = -1
before(1) = -2
println(before.take(3).toList, array.take(3).toList, before.length, array.length)
val buffer = collection.mutable.ArrayBuffer.range(0, 40)
val vector = Vector(-1) ++ buffer :+ 40
buffer(0) = 99
println(vector.take(3), vector.tail.init.size, (buffer ++ vector).take(2))

val keys = counts.keySet
val raised = counts.updatedWith(1)(_.map(_ + 5)).updatedWith(2)(_ => None).updatedWith(77)(_ => Some(0))
println(keys(77), keys.contains(2), keys.size, keys.take(3).toList, raised(1), raised(2), counts(1))
val tally = collection.mutable.Map((1 to 6).map(n => n -> n): _*)
val live = tally.keySet
val frozen = tally.keySet.toSet
tally(7) = 7
println(live(7), live.size, live, frozen(7), frozen)
println(List(0, 1, 2, 4, 10, 13).map((1 to 10 by 3).contains), List(9, 10, 8, 0).map((10 until 0 by -2).contains))
println((1 until 1).contains(1), ('a' to 'e').contains('c'), (0L to 4000000000L by 1000L).contains(3999999000L))
