import org.apache.spark.sql.Row
import org.apache.spark.sql.types.{StructType, StructField, StringType, IntegerType}

val raw = sc.parallelize(Seq("Mara Voss,31,mara@north.example", "Nils Ek,19,nils@south.example",
  "Opal Reed,45,opal@north.example", "Piet Kok,17,piet@west.example"), 2)
val rows = raw.map(_.split(",")).map(p => Row(p(0), p(1).trim.toInt, p(2)))
val schema = StructType(List(
  StructField("name", StringType, nullable = true),
  StructField("age", IntegerType, nullable = false),
  StructField("email", StringType, nullable = true)))
val people = spark.createDataFrame(rows, schema)
people.printSchema()
people.createOrReplaceTempView("people")

val teens = spark.sql("SELECT name, age FROM people WHERE age BETWEEN 13 AND 19")
teens.map(t => "Name: " + t(0)).show()

val parts = people
  .withColumn("first", split(col("name"), " ").getItem(0))
  .withColumn("domain", substring_index(col("email"), "@", -1))
  .withColumn("login", lower(concat(substring(col("name"), 1, 1), lit("."), element_at(split(col("name"), " "), 2))))
parts.drop("email").show()

parts.groupBy("domain").agg(avg("age").alias("mean_age")).orderBy("domain").rdd
  .map { case Row(domain: String, mean: Double) => s"$domain -> $mean" }
  .collect().foreach(println)
println(people.toJSON.first())
