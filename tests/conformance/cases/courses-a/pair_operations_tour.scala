// Tries the key-value operations on two small pair RDDs.
// order: any
val stock = sc.parallelize(Seq(("apple", 3), ("pear", 5), ("apple", 4), ("plum", 1), ("pear", 2)), 2)
val price = sc.parallelize(List("apple" -> 0.5, "pear" -> 0.75, "fig" -> 2.0))

stock.reduceByKey(_ + _).foreach(x => println("reduceByKey " + x))
stock.groupByKey().collect().foreach(x => println("groupByKey " + x))
stock.foldByKey(0)(math.max).collect().foreach(x => println("foldByKey " + x))
stock.flatMapValues(n => 4 to n).collect().foreach(x => println("flatMapValues " + x))

stock.join(price).collect().foreach(x => println(s"join $x"))
stock.leftOuterJoin(price).collect().foreach(x => println(s"left $x"))
stock.rightOuterJoin(price).collect().foreach(x => println(s"right $x"))
stock.subtractByKey(price).collect().foreach(x => println(s"subtractByKey $x"))

stock.cogroup(price).collect().foreach { case (fruit, (ns, ps)) =>
  println(s"cogroup $fruit ${ns.toList} ${ps.headOption}")
}

println("countByKey " + stock.countByKey()("pear"))
println("keys " + stock.keys.distinct.count)
println("collectAsMap " + price.collectAsMap().get("fig"))
