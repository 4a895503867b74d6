// Linear regression of price on area by gradient descent, after standardising the area.
val houses = sc.textFile("data/co_houses.csv")
  .zipWithIndex
  .collect { case (line, i) if i > 0 => line.split(",") }
  .map(f => (f(3).toDouble, f(4).toDouble / 1000))
  .cache

val areas = houses.keys.stats
val (mu, sigma, n) = (areas.mean, areas.stdev, areas.count)
println(f"$n houses, area $mu%.1f +/- $sigma%.1f")

val (bounds, counts) = houses.values.histogram(3)
println(bounds.map(_.round).mkString(" < ") + " : " + counts.mkString(", "))

val scaled = houses.map { case (x, y) => ((x - mu) / sigma, y) }
var (w, b) = (0.0, 0.0)
val rate = 0.5

(1 to 9).foreach { step =>
  val (w0, b0) = (w, b)
  val (dw, db, loss) = scaled.treeAggregate((0.0, 0.0, 0.0))(
    seqOp = (acc, p) => {
      val error = w0 * p._1 + b0 - p._2
      (acc._1 + error * p._1, acc._2 + error, acc._3 + error * error)
    },
    combOp = (l, r) => (l._1 + r._1, l._2 + r._2, l._3 + r._3))
  w -= rate * dw / n
  b -= rate * db / n
  if (step % 3 == 0) println(f"step $step: w = $w%.3f, b = $b%.3f, rmse = ${math.sqrt(loss / n)}%.2f")
}
println("100 square metres cost about " + (w * (100 - mu) / sigma + b).toInt + "k")
