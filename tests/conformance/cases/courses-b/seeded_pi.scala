// Monte Carlo pi with one seeded generator per slice, compared with the Leibniz series.
import scala.util.Random

val slices = 4
val perSlice = 25000

val inside = sc.parallelize(0 until slices, slices).map { slice =>
  val random = new Random(100L + slice)
  var hits = 0
  var i = 0
  while (i < perSlice) {
    val x = random.nextDouble() * 2 - 1
    val y = random.nextDouble() * 2 - 1
    if (x * x + y * y <= 1) hits += 1
    i += 1
  }
  hits
}

println("Hits per slice: " + inside.collect().toList)
val estimate = 4.0 * inside.reduce(_ + _) / (slices * perSlice)
println(s"Pi is roughly $estimate")

val series = sc.range(0, 10000).map(k => (if (k % 2 == 0) 4.0 else -4.0) / (2 * k + 1)).sum()
println("Leibniz gives %.6f, off by %.1e".format(series, (series - math.Pi).abs))
