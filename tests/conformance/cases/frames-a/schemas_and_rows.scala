// Building DataFrames by hand.
import org.apache.spark.sql.Row
import org.apache.spark.sql.types._

val schema = new StructType()
  .add("name", new StructType().add("first", StringType).add("last", StringType))
  .add("languages", ArrayType(StringType))
  .add("scores", MapType(StringType, IntegerType))
  .add("age", IntegerType, nullable = true)
val rows = Seq(
  Row(Row("Ana", "Lee"), List("Scala", "SQL"), Map("maths" -> 80, "art" -> 65), 21),
  Row(Row("Bo", null), List("Python"), Map("maths" -> 55), null),
  Row(Row("Cy", "Day"), List(), Map(), 34))
val df = spark.createDataFrame(sc.parallelize(rows, 2), schema)
df.printSchema()
df.show(false)
println(df.schema.fieldNames.mkString("|"))
println(df.schema("age").dataType)
df.select(concat_ws(" ", $"name.first", $"name.last").as("full"), size($"languages"), map_keys($"scores")).show()
df.select($"name.first", $"scores".getItem("maths").as("maths"), $"age".isNull).show()
df.na.fill(0, Seq("age")).withColumn("adult", when($"age" >= 18, "yes").otherwise("no")).drop("scores").show()
df.collect().foreach { row =>
  val age = if (row.isNullAt(3)) "?" else row.getInt(3).toString
  println(row.getStruct(0).getString(0) + " " + age + " " + row.getSeq[String](1).size)
}
val json = Seq("""{"city":"Leeds","rain":61.5}""", """{"city":"Porto","rain":147}""").toDS()
spark.read.json(json).show()
