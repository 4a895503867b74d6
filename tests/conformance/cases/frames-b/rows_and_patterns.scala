// Working with Rows.
import org.apache.spark.sql.{DataFrame, Row}

val df = Seq(("tea", 3, 2.5, true), ("jam", 1, 4.0, false), ("oat", 12, 0.8, true)).toDF("item", "qty", "price", "fresh")
df.collect().foreach { case Row(item: String, qty: Int, price: Double, _) => println(s"$item ${qty * price}") }
val first = df.head()
println(first.mkString(" | ") + " " + first.length + " " + first.fieldIndex("price"))
println(first.getValuesMap[Any](Seq("item", "qty")))
df.dtypes.foreach(println)
df.schema.fields.foreach(f => println(s"${f.name}: ${f.dataType.typeName}"))
println(df.select("item").map(_.getString(0)).collect().toList)
println(df.collectAsList().size())
println(df.rdd.map(r => r.getAs[String]("item") -> r.getAs[Int]("qty")).collectAsMap().toSeq.sorted)

def withTotal(rate: Double)(in: DataFrame): DataFrame = in.withColumn("total", $"qty" * $"price" * (1 + rate))
df.transform(withTotal(0.25)).where('fresh && 'qty > 2).show()
df.filter(not($"fresh") or $"item".contains("a")).sort(-$"qty").show()
df.select(expr("qty % 2 = 0").as("even"), negate($"qty"), pow($"qty", 2), ceil($"price")).show()
df.withColumn("tags", typedLit(Seq("food", "dry"))).withColumn("none", lit(null).cast("string")).printSchema()
df.summary("count", "min", "50%", "max").show()
println(df.limit(0).isEmpty)
