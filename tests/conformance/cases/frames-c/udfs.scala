// User-defined functions of several shapes.
case class Parts(user: String, domain: String)

val people = Seq((1, "ana@example.org", Seq(3, 9, 4)), (2, "bo@school.example", Seq(7)), (3, null, Seq.empty[Int]))
  .toDF("id", "email", "scores")
val domain = udf((email: String) => Option(email).map(_.split("@")(1)))
val parts = udf { (email: String) => if (email == null) null else Parts(email.takeWhile(_ != '@'), email.dropWhile(_ != '@').tail) }
val spread = udf((xs: Seq[Int]) => if (xs.isEmpty) 0 else xs.max - xs.min)
def above(limit: Int) = udf((xs: Seq[Int]) => xs.filter(_ > limit))

val result = people.select($"id", domain($"email").as("domain"), spread($"scores").as("spread"), above(3)($"scores").as("high"))
result.printSchema()
result.show()
people.withColumn("p", parts($"email")).select("id", "p.user").show()
val names = sc.broadcast(Map(1 -> "Ana", 2 -> "Bo"))
val nameOf: Int => String = id => names.value.getOrElse(id, "unknown")
people.select(udf(nameOf).apply($"id").alias("name")).show()
spark.udf.register("cubed", (n: Long) => n * n * n)
spark.range(1, 4).selectExpr("id", "cubed(id)").show()
