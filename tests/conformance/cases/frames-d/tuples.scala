// Datasets of tuples.
val pairs = Seq(("tea", 3), ("jam", 1), ("tea", 4)).toDS()
pairs.show()
pairs.map { case (item, n) => (item.toUpperCase, n * 2) }.filter(_._2 > 2).show()
pairs.groupBy("_1").sum("_2").orderBy("_1").show()
pairs.groupByKey(_._1).flatMapGroups((k, rows) => rows.map(r => s"$k:${r._2}")).collect().sorted.foreach(println)
val numbers = spark.range(5).as[Long].map(_ * 1.5)
println(numbers.collect().mkString(" "))
