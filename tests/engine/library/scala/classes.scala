// Classes, traits, objects and patterns, in a program with a main method.
import scala.util.{Failure, Success, Try}
import scala.util.control.NonFatal

sealed trait Shape { def area: Double; def label = s"${getClass.getSimpleName} of $area" }
case class Square(side: Double) extends Shape { def area = side * side }
case class Oblong(width: Double, height: Double = 1) extends Shape { val area = width * height }
case object Dot extends Shape { val area = 0.0 }

case class Money(cents: Long) extends Ordered[Money] {
  require(cents >= 0, "no debts")
  def +(other: Money) = Money(cents + other.cents)
  def compare(other: Money) = cents.compare(other.cents)
  override def toString = f"${cents / 100.0}%.2f"
}
object Money {
  val Zero = Money(0)
  def apply(text: String): Money = Money((text.toDouble * 100).round)
}

case class Person(name: String, age: Int)
object Person { implicit val byAge: Ordering[Person] = Ordering.by(_.age) }

case class Town(size: Int)
object Town { implicit val largestFirst: Ordering[Town] = Ordering.by(-_.size) }

abstract class Animal(val name: String) {
  println(s"making $name")
  def sound: String
  def speak() = s"$name says $sound"
}
trait Loud extends Animal { override def speak() = super.speak().toUpperCase }
class Cow(name: String, private var milk: Double) extends Animal(name) {
  def this() = this("Daisy", 0)
  var visits = 0
  lazy val tag = { visits += 100; name.reverse }
  def sound = "moo"
  def feed(amount: Int): Double = { milk += amount; visits += 1; milk }
}

class Cell(val row: Int) {
  override def equals(other: Any) = other match { case that: Cell => row == that.row; case _ => false }
  override def hashCode = row
}
class Countdown(var from: Int) extends Iterator[Int] {
  def hasNext = from > 0
  def next() = { from -= 1; from + 1 }
}
class TooLate(hour: Int) extends RuntimeException(s"it is $hour")

object Settings {
  println("reading settings")
  val limit = 3
  var uses = 0
  def use(): Int = { uses += 1; uses * limit }
  object Inner { val depth = limit + 1 }
}
object Even { def unapply(n: Int): Option[Int] = if (n % 2 == 0) Some(n / 2) else None }
object Day extends Enumeration { type Day = Value; val Monday, Tuesday = Value }

object Classes {
  def kind(value: Any): String = value match {
    case 0 | "" | Dot | null       => "nothing"
    case Even(half)                => s"twice $half"
    case n: Int if n < 0           => "negative"
    case _: Int | _: Long          => "whole"
    case text: String              => s"${text.length} letters"
    case Square(1)                 => "unit square"
    case shape @ Oblong(w, _)      => s"$shape, $w wide"
    case (a, (b, _))               => s"nested $a $b"
    case Nil                       => "empty"
    case only :: Nil               => s"just $only"
    case List(1, rest @ _*)        => s"one and ${rest.size}"
    case head +: _ :+ last         => s"$head to $last"
    case Array(a, b)               => s"array $a $b"
    case Some(Person(name, _))     => name
    case other                     => "other " + other
  }

  def main(args: Array[String]): Unit = {
    val shapes: List[Shape] = List(Square(2), Oblong(3), Dot)
    println(s"$shapes ${shapes.map(_.label)} ${shapes.collect { case s: Square => s.side }} ${shapes.head.isInstanceOf[Square]}")
    println(s"${Square(1) == Square(1)} ${Oblong(1, 2) == Oblong(1, 2)} ${Oblong(1).copy(height = 4).area} ${Square(2).hashCode} ${Oblong(1).hashCode} ${Dot.hashCode}")
    println(s"${Money("1.5") + Money(25)} ${List(Money(9), Money.Zero).sorted} ${Money(1) < Money(2)} ${Try(Money(-1))}")
    val people = List(("Ada", 36), ("Bo", 7)).map((Person.apply _).tupled)
    println(s"${people.sorted} ${people.max} ${List(Town(1), Town(2)).min} ${people.map(_.name).sorted} ${people.head.productIterator.toList}")
    val cow = new Cow("Bess", 1) with Loud
    cow.visits = 5
    println(s"${cow.speak()} ${cow.feed(2)} ${cow.tag} ${cow.tag} ${cow.visits} ${new Cow().speak()}")
    println(s"${Set(new Cell(1), new Cell(1)).size} ${new Countdown(3).map(_ * 2).toList}")
    println("before")
    println(s"${Settings.use()} ${Settings.use()} ${Settings.Inner.depth}")
    import Settings._
    uses += limit
    println(s"$uses ${Day.Tuesday} ${Day.Tuesday.id} ${Day.withName("Monday") < Day.Tuesday} ${Day.values.toList} ${getClass.getSimpleName}")
    val byLength = new Ordering[String] { def compare(a: String, b: String) = a.length - b.length }
    println(List("ccc", "a", "bb").sorted(byLength.reverse))
    List[Any](0, Dot, 8, -3, 7L, "four", Square(1), Oblong(2), (1, (2, 3)), Nil, List(5), List(1, 2, 3), Vector(4, 5, 6), Array(1, 2), Some(people(1)), 2.5)
      .map(kind).foreach(println)

    def attempt(n: Int) =
      try { if (n > 20) throw new TooLate(n); (10 / n).toString }
      catch {
        case error: ArithmeticException => error.toString
        case NonFatal(error)            => error.getMessage
      } finally print(s"[$n]")
    println(List(5, 0, 23).map(attempt))
    println(Try[Any](5: Any).map { case text: String => text })
    println(s"${Try(1 / 0).recover { case _: ArithmeticException => -1 }} ${Try(2).filter(_ > 5).isFailure} ${Try("x".toInt).getOrElse(0)} ${Try(3).toEither}")
    println(s"${for (a <- Some(2); b <- Option(3) if b > a) yield a * b} ${Option(null).isEmpty} ${Some(2).fold(0)(_ + 1)} ${None.orElse(Some(1))} ${Try(None.get)}")
    val parsed: Either[String, Int] = Right(4)
    println(s"${parsed.map(_ + 1)} ${parsed.flatMap(_ => Left("no")).fold(_.length, identity)} ${Some(1).toRight("none")}")
  }
}
