// First steps in the shell: creating RDDs, set operations and actions.
val nums = sc.parallelize(1 to 10, 3)
val words = sc.makeRDD(List("spark", "is", "lazy", "until", "an", "action"), 2)

println(nums.partitions.length + " " + words.getNumPartitions)
println(nums.glom().map(_.mkString("[", " ", "]")).collect().mkString)
println(nums.map(_ * 1.5).filter(_ > 10).collect().toSeq)
println(words.flatMap(_.toCharArray).distinct().collect().sorted.mkString)
println(words.keyBy(_.length).sortByKey(false).keys.collect().mkString(","))

val evens = sc.parallelize(2 to 14 by 2, 2)
println((nums ++ evens).count())
println(nums.intersection(evens).collect().sorted.toList)
println(nums.subtract(evens).collect().sorted.toList)

/* actions */
println(nums.fold(0)(_ + _) + " " + nums.map(_.toLong).reduce(_ * _))
println(nums.aggregate((0, 0))((a, n) => (a._1 + n, a._2 + 1), (a, b) => (a._1 + b._1, a._2 + b._2)))
println(nums.takeOrdered(3)(Ordering[Int].reverse).mkString(" "))
println(nums.sample(withReplacement = false, fraction = 0.5, seed = 3).collect().mkString(" "))
println(nums.coalesce(2).mapPartitions(it => Iterator(it.size)).collect().toList)
println(nums.zip(nums.map(n => n * n)).take(3).toList)
println(nums.stats())
