// Counts the triangles of an undirected graph by closing wedges.
val edges = sc.textFile("data/co_edges.txt").
  map(_.split(" ").map(_.toInt)).
  map(e => if (e(0) < e(1)) (e(0), e(1)) else (e(1), e(0))).
  distinct().
  cache()

println(s"${edges.count} edges")

val wedges = edges.groupByKey().flatMap { case (v, higher) =>
  val ns = higher.toList.sorted
  for {
    a <- ns
    b <- ns
    if a < b
  } yield ((a, b), v)
}

val triangles = wedges.join(edges.map(e => (e, true))).map { case ((a, b), (v, _)) => (v, a, b) }
val found = triangles.collect().sorted
println(s"${found.length} triangles")
found.grouped(4).foreach(row => println(row.mkString("  ")))

val perNode = triangles.flatMap { case (a, b, c) => Seq(a, b, c) }.map((_, 1)).reduceByKey(_ + _)
println("Busiest nodes: " + perNode.takeOrdered(3)(Ordering.by { case (node, n) => (-n, node) }).toList)
