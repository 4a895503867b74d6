// Matrix multiplication in one MapReduce step: each entry is sent to every cell that needs it.
val (rows, inner, cols) = (3, 4, 2)

val entries = sc.textFile("data/co_matrices.csv").map(_.split(",")).map(f => (f(0).head, f(1).toInt, f(2).toInt, f(3).toDouble))

val routed = entries.flatMap {
  case ('A', i, j, v) => for (k <- 0 until cols) yield ((i, k), ('A', j, v))
  case (_, j, k, v) => (0 until rows).map(i => ((i, k), ('B', j, v)))
}

val product = routed.groupByKey(3).mapValues { values =>
  val (fromA, fromB) = values.partition(_._1 == 'A')
  val b = fromB.map(e => e._2 -> e._3).toMap.withDefaultValue(0.0)
  fromA.foldLeft(0.0) { case (total, (_, j, v)) => total + v * b(j) }
}

val dense = Array.ofDim[Double](rows, cols)
for (((i, k), v) <- product.collect()) dense(i)(k) = v

println(s"($rows x $inner) times ($inner x $cols), ${routed.count()} records routed")
dense.foreach(row => println(row.map(v => f"$v%7.1f").mkString))
println(dense.transpose.map(_.sum).toList)
