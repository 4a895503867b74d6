// Int, Long, Float, Double and Char are distinct, and declared types widen.
println(s"${7 / 2} ${-7 / 2} ${-7 % 3} ${7 / 2.0} ${7.5 % 2} ${1 << 33} ${1L << 33} ${-8 >> 1} ${-8 >>> 28}")
println(s"${Int.MaxValue + 1} ${Int.MinValue / -1} ${Long.MaxValue + 1} ${46341 * 46341} ${0xFFFFFFFF} ${-2147483648}")
println(s"${5 & 3} ${5 | 3} ${5 ^ 3} ${~5} ${true ^ true} ${1_000_000L * 1_000_000}")
println(List(1.0, 1e7, 1.234e-5, 0.001, 123456789.125, 1e21, 100.0 / 3, -0.0, 2e-3).mkString(" "))
println(s"${0.1f + 0.2f} ${1.1f * 2} ${1.1f * 2.0} ${16777217.toFloat} ${1e10f} ${3.99.toInt} ${1e20.toInt} ${Double.NaN.toLong}")
println(s"${'a' + 1} ${('a' + 1).toChar} ${'z' - 'a'} ${'7'.asDigit} ${'é'.toUpper} ${' '.isWhitespace} ${'a' < 'b'} ${'a' == 97}")
println(s"${300.toByte} ${255.toHexString} ${(-1).toBinaryString.length} ${Integer.parseInt("ff", 16)} ${Integer.toString(255, 2)}")
println(s"${math.round(2.5)} ${math.round(-2.5)} ${2.6f.round} ${math.floor(-1.5)} ${math.max(1, 2.0)} ${math.min(3L, 2)} ${(-3).abs} ${3 max 4}")
println(s"${math.pow(2, 0.5)} ${Math.sqrt(16)} ${math.log(math.E)} ${math.signum(-2.0)} ${Math.floorMod(-7, 3)} ${Math.floorDiv(-7, 2)}")
println(s"${1 == 1L} ${1 == 1.0} ${Double.NaN == Double.NaN} ${(0.0 / 0).isNaN} ${Double.MinValue} ${Double.PositiveInfinity}")

val rate: Double = 3
var total = 0.0
total = 1
var big: Long = 2147483647
big += 1
def half(x: Double) = x / 2
def one: Double = 1
def mean(xs: Seq[Int]) = if (xs.isEmpty) 0 else xs.sum.toDouble / xs.size
def sumOf(xs: Double*) = xs.sum
println(s"$rate $total $big ${half(7)} $one ${mean(Nil)} ${mean(Seq(1, 2))} ${sumOf(1, 2)}")
val weights: List[Double] = List(1, 2)
val prices: Map[String, Double] = Map("tea" -> 2)
val point: (Double, Long) = (1, 2)
val scale: Double => Double = x => x / 2
println(s"$weights $prices $point ${scale(1)} ${List(1, 2.5)} ${List[Any](1, 2.5)} ${Seq[Long](2147483647).map(_ + 1)}")
val cells = new Array[Double](2)
cells(0) = 1
val sums = scala.collection.mutable.Map[String, Double]().withDefaultValue(0)
sums("a") += 1
val readings = scala.collection.mutable.ArrayBuffer[Double]()
readings += 4
println(s"${cells.toList} $sums $readings ${Array.fill[Double](2)(1).toList} ${Array.ofDim[Long](2, 1).map(_.toList).toList}")

println(f"${2.675}%.2f ${0.5}%.0f ${1234567.891}%,.1f ${-3.14159}%9.3f|${42}%-5d|${42}%05d|${7}%.1f|${255}%04X ${1e-5}%.2e 100%%")
println("%s scored %d (%5.1f%%) %b %c %10s|%-6.3s|%2$+d".format("Ada", 9, 90.0, true, 'x', "right", "truncate"))
for (text <- List("12", "+7", " 3", "4.0", "", "99999999999", "1e3", "2.5f", "nan")) println(s"<$text> ${text.toIntOption} ${text.toDoubleOption}")
println(BigDecimal(2.675).setScale(2, BigDecimal.RoundingMode.HALF_UP).toDouble + " " + BigDecimal("1.10") * 3 + " " + BigDecimal(1) / 3)
println(s"${BigInt(2).pow(100)} ${(1 to 25).map(BigInt(_)).product} ${BigInt("123456789012345678901") % 97} ${BigDecimal(10) / 4} ${BigInt(5) == 5}")
println(List[Any]("spark", "😀", 1.5, -1L, true, (1, 2), ("a", 1), Some(1), None, List(1, 2, 3), List("a", "b", "z"), Nil, Set(1, 2), Map(1 -> 2)).map(_.hashCode).mkString(" "))
val random = new scala.util.Random(42)
println(s"${random.nextInt(100)} ${random.nextInt()} ${random.nextDouble()} ${random.nextLong()} ${random.nextBoolean()} ${random.nextFloat()}")
println(s"${random.shuffle(List(1, 2, 3, 4, 5))} ${random.between(5, 10)} ${random.alphanumeric.take(5).mkString} ${"%.9f".format(random.nextGaussian())}")
for (pattern <- List("#.##", "#.00", "0.0", "#,##0.00", "000", "$#.#", "#.#%")) println(List(0, 0.125, 2.5, -1234.567).map(new java.text.DecimalFormat(pattern).format(_)))
val noWeights: List[Double] = Nil
println(noWeights.sum)
