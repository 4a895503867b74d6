// Strings count UTF-16 units, and split and replace by Java's regular expressions.
import scala.util.Try
import scala.util.matching.Regex

val text = "Hickory, dickory, dock!"
println(s"${text.length} ${text(0)} ${text.substring(9, 16)} ${text.indexOf("ck")} ${text.lastIndexOf('k')} ${text.indexOf("ck", 3)}")
println(s"${text.take(3)} ${text.drop(18)} ${text.takeRight(5)} ${text.dropRight(6)} ${text.slice(2, 99)} ${text.reverse} ${text.last} ${text.init}")
println(s"${text.toUpperCase} ${"straße".toUpperCase} ${"mouse".capitalize} <${"  a b \t".trim}> ${"ab" * 3} ${"ab".padTo(4, '.')}")
println(s"${text.filter(_.isLetter)} ${text.count(_ == 'k')} ${text.map(_.toUpper)} ${"abc".map(_.toInt)} ${text.distinct} ${"cab".sorted} ${text.takeWhile(_ != ',')}")
println(s"${"abc".toList} ${"abc".zipWithIndex} ${"abcde".grouped(2).toList} ${"abcd".sliding(3).toList} ${"a1b2".partition(_.isDigit)} ${"abc".flatMap(c => s"$c$c")}")
println(s"${"hello".groupBy(identity).map { case (c, all) => (c, all.length) }} ${"abc".mkString("-")} ${"abc".forall(_.isLower)} ${"abc".toSet}")
println(s"${"apple" < "banana"} ${"a".compareTo("d")} ${"Tea".equalsIgnoreCase("tEA")} ${text.contains("dock")} ${text.startsWith("Hick")} ${"x.txt".stripSuffix(".txt")}")
val wide = "a😀é"
println(s"${wide.length} ${wide.indexOf("é")} ${wide.substring(1, 3)} ${wide.reverse} ${wide.getBytes("UTF-8").length} ${wide.toList.size} ${wide.toList.mkString}")
println("""one
  |two "quoted" \n
  |three""".stripMargin + raw" a\tb ${1 + 1}" + s" $$5 \u0041\t|" + 1 + 2 + 'c' + 1.0 + null + List(1))

def shown(pieces: Array[String]) = pieces.map("<" + _ + ">").mkString
for (pattern <- List(",", "\\s+", "\\W+", "", "\\|", ".", "[,\\s]+", "(?<=,)", "\\p{Punct}", "[^\\w-']+"))
  println(shown(" a,b  c|d-e,, ".split(pattern)))
println(shown("a,b,,".split(",", -1)) + shown("a,b,c".split(",", 2)) + shown("a.b".split('.')) + shown("a b;c".split(Array(' ', ';'))) + shown("".split(",")))
println(text.replaceAll("[aeiou]", "*") + text.replaceFirst("(\\w+), (\\w+)", "$2 $1") + text.replace(", ", "/") + text.replace('k', 'K'))
println(text.replaceAll("[\\p{Punct}&&[^!]]", "") + "ab".replaceAll("", "-") + "2024".matches("\\d{4}") + "a\nb\r\nc\n".linesIterator.toList)

val Date = """(\d{4})-(\d\d)-(\d\d)""".r
for (line <- List("2024-02-29", "on 2024-02-29")) println(line match {
  case Date(year, month, _) => s"$month/$year"
  case _                    => Date.findFirstIn(line)
})
val Setting = new Regex("(\\w+)=(\\w+)?", "key", "value")
println(Setting.findAllMatchIn("a=1 b= c=3").map(m => (m.group("key"), m.group(2), m.start)).toList)
println("\\d+".r.findAllIn("1 22 333").toList + "\\d+".r.replaceAllIn("1 22", m => (m.matched.toInt * 2).toString))
val Date(y, _*) = "1999-12-31"
val matcher = java.util.regex.Pattern.compile("o(.)").matcher(text)
while (matcher.find()) print(matcher.group(1))
println(y)

val builder = new StringBuilder
builder.append("n=").append(4)
builder += '!'
builder ++= "?!"
builder.setLength(builder.length - 1)
println(builder.toString + builder.length + String.valueOf(2.0) + String.join("+", "a", "b") + new String(Array('o', 'k')))
println(Try("abc".substring(2, 5)))
println(Try("abc"(3)))
println(Try("x1".toInt))
println(Try("".toDouble))
println(Try("%d".format(1.5)))
