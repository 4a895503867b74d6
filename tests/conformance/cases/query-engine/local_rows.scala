// Rows that the driver holds: which queries need jobs, and how Spark's knowledge of their size changes them.
import org.apache.spark.sql.expressions.Window

case class Pet(name: String, kind: String, house: Int, kg: Double)

val pets = Seq(Pet("Moss", "cat", 1, 4.5), Pet("Pike", "dog", 1, 21.0), Pet("Umber", "cat", 3, 3.25),
  Pet("Vole", "rat", 2, 0.5), Pet("Wren", "dog", 4, 9.0), Pet("Yew", "cat", 3, 5.0)).toDS()
val houses = Seq((1, "Brell"), (2, "Eskby"), (3, "Brell")).toDF("house", "town")

pets.filter($"kg" > 4).select("name").show()
pets.orderBy($"kg".desc).show()
pets.orderBy($"kg".desc).show(2)
pets.groupBy("kind").agg(avg("kg"), max("name")).show()
pets.groupBy("kind").count().orderBy("count", "kind").show()
pets.join(houses, Seq("house"), "left").groupBy("town").agg(approx_count_distinct("kind"), collect_list("name")).show()
pets.select("kind").distinct().union(houses.select("town")).show()
pets.select($"name", row_number().over(Window.orderBy("kg")).as("n")).filter($"n" <= 2).show()
pets.withColumn("share", $"kg" / sum("kg").over(Window.partitionBy("kind"))).show()
pets.groupByKey(_.kind).mapGroups((kind, all) => (kind, all.map(_.name).mkString("+"))).show()
pets.groupByKey(_.house).reduceGroups((a, b) => if (a.kg > b.kg) a else b).map(_._2.name).show()
pets.groupBy("house").pivot("kind").count().show()
pets.crossJoin(houses).filter($"kg" > 20).select("name", "town").show()
pets.select("house").except(houses.select("house")).show()
pets.repartition(2).limit(0).show()
val heavy = pets.filter(_.kg > 1).cache()
println(heavy.count())
heavy.join(houses, "house").select("name", "town").show()
println(pets.limit(3).count() + " " + pets.dropDuplicates("kind").count() + " " + spark.range(100).filter("id % 7 = 0").count())
pets.describe("kg").show()
