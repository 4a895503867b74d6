val numbers = spark.range(1, 31).toDF("n")
println(numbers.rdd.getNumPartitions)

val table = numbers.select(
  $"n", ($"n" * $"n").as("square"), round(sqrt($"n"), 3).as("root"), ($"n" % 3).as("rest"),
  lpad($"n".cast("string"), 3, "0").as("padded"))
table.show(5)
table.printSchema()

val evens = numbers.where("n % 2 = 0")
val triples = numbers.where($"n" % 3 === 0)
println(evens.intersect(triples).orderBy("n").as[Long].collect().mkString(", "))
println(evens.except(triples).count())
println(evens.union(triples).distinct().count())

table.groupBy("rest").agg(sum("square"), round(stddev("n"), 4).as("sd")).orderBy("rest").show()

val spread = numbers.repartition(3)
println(spread.rdd.getNumPartitions)
println(spread.coalesce(1).rdd.getNumPartitions)
spread.selectExpr("sum(n) as total", "avg(n) as mean").show()
