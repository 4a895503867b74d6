// Defs, function values, and the ways to pass arguments.
import scala.annotation.tailrec
import scala.util.control.Breaks._

def greet(name: String, greeting: String = "Hello", times: Int = 1) = s"$greeting $name" + "!" * times
println(greet("Ada") + greet("Bo", times = 2) + greet(greeting = "Hi", name = "Cy"))
def total(first: Int, rest: Int*) = first + rest.sum
println(s"${total(1)} ${total(1, 2, 3)} ${total(1, List(4, 5): _*)}")
def scaled(factor: Int)(n: Int) = factor * n
val triple = scaled(3) _
println(s"${scaled(2)(4)} ${triple(5)} ${List(1, 2).map(scaled(10))} ${scaled(2) { 1 + 1 }}")
def describe(n: Int) = "number"
def describe(text: String) = "text"
def describe(a: Int, b: Int) = "two"
println(describe(1) + describe("") + describe(1, 2))

val add = (a: Int, b: Int) => a + b
val next: Int => Int = _ + 1
println(s"${(next andThen triple)(1)} ${(next compose triple)(1)} ${add.tupled((1, 2))} ${add.curried(1)(2)} ${List(1, 2).map(add(_, 10))} ${List(-1.0).map(math.abs)}")
println(List((1, 2), (3, 4)).foldLeft(0) { case (sum, (a, b)) => sum + a * b })
val inverse: PartialFunction[Int, Double] = { case n if n != 0 => 1.0 / n }
println(s"${inverse.isDefinedAt(0)} ${inverse.lift(4)} ${List(0, 2).collect(inverse)} ${List[Any](1, (2, 3)).collect { case (a, b) => b }}")

def twice(action: => Unit): Unit = { action; action }
var calls = 0
twice { calls += 1 }
lazy val slow = { calls += 10; "ready" }
println(s"$calls $slow $slow $calls ${Some(1).getOrElse { calls = 0; 2 }} $calls ${List.fill(2) { calls += 1; calls }}")

def counter() = { var count = 0; () => { count += 1; count } }
val (first, second) = (counter(), counter())
println(s"${first()} ${first()} ${second()}")
var makers = List.empty[() => Int]
var round = 0
while (round < 3) { val kept = round; makers ::= (() => kept); round += 1 }
do round -= 2 while (round > 0)
println(s"${makers.map(_())} $round")

def factorial(n: Int): Long = if (n <= 1) 1 else n * factorial(n - 1)
@tailrec def countDown(n: Int, steps: Long = 0): Long = n match {
  case 0 => steps
  case _ => countDown(n - 1, steps + 1)
}
def isEven(n: Int): Boolean = n == 0 || isOdd(n - 1)
def isOdd(n: Int): Boolean = n != 0 && isEven(n - 1)
println(s"${factorial(20)} ${countDown(50000)} ${isEven(1001)}")
def firstLong(words: Seq[String]): Option[String] = {
  if (words.isEmpty) return None
  for (word <- words) if (word.length > 3) return Some(word)
  Some("none")
}
println(s"${firstLong(Nil)} ${firstLong(Seq("a", "long", "longer"))} ${firstLong(Seq("a"))}")
breakable { for (n <- 1 to 9) { if (n > 3) break(); print(n) } }
println()

type Pair = (String, Double)
def cheapest[T](items: List[T])(implicit order: Ordering[T]) = items.min(order)
def padded(text: String)(implicit width: Int) = text.padTo(width, '.')
implicit val width: Int = 5
implicit class Shouting(text: String) { def shout(times: Int) = text.toUpperCase + "!" * times }
val offer: Pair = ("tea", 2)
println(s"$offer ${cheapest(List(3, 2))} ${padded("a")} ${padded("a")(2)} ${"hey".shout(2)}")
val chained = List(1, 2, 3)
  // A comment does not end the chain.
  .map { n =>
    val square = n * n
    square + 1
  }

  .filter(_ > 2)
println(chained mkString "+")
