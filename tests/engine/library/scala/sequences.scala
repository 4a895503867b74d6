// Each kind of sequence keeps its kind through the methods that all of them share.
import scala.collection.mutable
import scala.util.Try

val xs = List(3, 1, 4, 1, 5, 9, 2, 6)
for (seq <- List(xs, xs.toVector, xs.toBuffer, xs.to(mutable.ListBuffer), xs.toArray.toSeq, 1 to 8))
  println(s"${seq.map(_ * 2).take(2)} ${seq.filter(_ > 5)} ${seq.flatMap(n => List(n, n)).size} ${seq.sorted.reverse.head} ${seq.zipWithIndex.last}")
println(s"${xs.head} ${xs.tail} ${xs.init} ${xs(2)} ${xs.lift(20)} ${xs.headOption} ${xs.indices} ${xs.indexOf(1)} ${xs.lastIndexOf(1)} ${xs.indexWhere(_ > 4)}")
println(s"${0 :: xs.take(2)} ${xs.take(2) :+ 0} ${0 +: Vector(1)} ${List(1) ::: List(2)} ${List(1) ++ Set(2)} ${1 :: 2 :: Nil} ${xs.updated(0, 0).take(2)}")
println(s"${xs.sum} ${xs.product} ${xs.max} ${xs.minBy(-_)} ${xs.count(_ % 2 == 0)} ${xs.exists(_ > 8)} ${xs.find(_ > 4)} ${List.empty[Int].maxOption}")
println(s"${xs.foldLeft("")(_ + _)} ${xs.foldRight(List.empty[Int])(_ :: _)} ${xs.reduce(_ - _)} ${xs.reduceRight(_ - _)} ${xs.scanLeft(0)(_ + _)}")
println(s"${xs.partition(_ > 3)} ${xs.span(_ < 5)} ${xs.splitAt(2)} ${xs.dropWhile(_ < 5)} ${xs.distinct} ${xs.diff(List(1, 9))} ${xs.intersect(List(1, 1, 2))}")
println(s"${xs.grouped(3).toList} ${xs.sliding(3, 2).toList} ${List(1).sliding(2).toList} ${xs.groupBy(_ % 3)} ${xs.groupMapReduce(_ % 2)(_ => 1)(_ + _)}")
println(s"${xs.zip("abc")} ${List((1, 'a'), (2, 'b')).unzip} ${List(List(1, 2), List(3, 4)).transpose} ${List(Some(1), None).flatten} ${xs.collect { case n if n > 5 => -n }}")
println(s"${List(1, 2, 2).permutations.toList} ${List("a", "b", "c").combinations(2).toList} ${xs.containsSlice(List(1, 5))} ${xs.patch(1, List(0), 6)}")
val words = Seq("pear", "fig", "apple", "Plum", "kiwi")
println(s"${words.sorted} ${words.sortBy(_.length)} ${words.sortBy(w => (-w.length, w))} ${words.sortWith(_ > _)} ${words.sorted(Ordering[String].reverse)}")
println(s"${words.sortBy(_.length)(Ordering.Int.reverse)} ${words.max(Ordering.by((w: String) => w.length))} ${words.mkString("[", "; ", "]")}")
println(s"${List.fill(2)("a")} ${List.tabulate(2, 2)(_ * 2 + _)} ${List.range(0, 10, 4)} ${Vector.iterate(1, 4)(_ * 3)} ${Array.concat(Array(1), Array(2)).toList}")
println(s"${1 to 5} ${0 until 10 by 3} ${5 until 5} ${(1 to 5).reverse} ${(1 to 9).drop(6)} ${'a' to 'c'} ${(1L to 3L).sum} ${(10 to 1 by -4).toList} ${(1 to 3) == List(1, 2, 3)}")
println(s"${List(1, 2) == Vector(1, 2)} ${Array(1) == Array(1)} ${Array(1).sameElements(Array(1))} ${xs.view.map(_ + 1).take(2).toList}")

val grid = Array.ofDim[Int](2, 3)
grid(1)(2) = 5
grid(0)(0) += 2
println(grid.map(_.mkString(" ")).mkString("/"))
val buffer = mutable.ArrayBuffer(1, 2)
buffer += 3
buffer ++= List(4, 5)
buffer -= 2
buffer.insert(0, 9)
println(s"${buffer.remove(1)} $buffer ${buffer.sortInPlace()}")
val queue = mutable.Queue("a")
queue.enqueue("b", "c")
val stack = mutable.Stack[Int]()
stack.push(1).push(2)
val heap = mutable.PriorityQueue.empty[Int](Ordering[Int].reverse)
heap.enqueue(5, 1, 3)
println(s"${queue.dequeue()} $queue ${stack.pop()} $stack ${heap.head} ${heap.dequeue()} ${heap.dequeue()} ${heap.size}")
var grown = List(1)
val before = grown
grown :+= 2
grown ::= 0
grown ++= List(3)
println(s"$before $grown")

val lazily = Iterator(1, 2, 3).map { n => print(s"[$n]"); n * 10 }
println(s"${lazily.hasNext} ${lazily.next()} ${lazily.toList} ${lazily.hasNext} $lazily")
println(s"${Iterator.from(1).filter(_ % 3 == 0).take(3).toList} ${Iterator.iterate(1)(_ * 2).takeWhile(_ < 9).toVector} ${xs.iterator.grouped(5).toList} ${LazyList.from(4).map(_ * 2).take(2).toList}")
println(for (a <- 1 to 3; b <- a to 3 if a + b != 4; sum = a + b) yield s"$a+$b=$sum")
println(for { Some(n) <- List(Some(1), None); c <- "ab" } yield (n, c))
for (attempt <- List(Try(Nil.head), Try(xs(8)), Try(Array(1)(1)), Try(List.empty[Int].max), Try(List.empty[Int].reduce(_ + _)), Try(Iterator.empty.next()))) println(attempt)
println(s"${(List(1, 2), List(3, 4)).zipped.map(_ + _)} ${Array(1.0, 2.0).lazyZip(Array(3.0, 4.0)).map(_ * _).sum}")
println(s"${List(1, 2).tails.toList} ${"ab".inits.toList} ${List(1, 2).scanRight(0)(_ + _)} ${(1 to 4).tail} ${xs.view}")
