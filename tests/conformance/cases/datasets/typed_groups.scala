// Typed grouping, udfs, nested case classes, dates and Rows with a schema.
import org.apache.spark.sql.{DataFrame, Dataset, Row}
import org.apache.spark.sql.types._
import org.apache.spark.sql.expressions.Window

case class Place(town: String, floor: Option[Int])
case class Loan(reader: String, days: Int, fine: Double, place: Place)

val loans: Dataset[Loan] = spark.createDataset(Seq(
  Loan("Ilva", 12, 0, Place("Brell", Some(2))), Loan("Doran", 30, 1.5, Place("Eskby", None)),
  Loan("Ilva", 25, 0.5, Place("Brell", Some(1))), Loan("Pell", 3, 0, Place("Eskby", None))))
loans.printSchema()
println(loans.map(_.days).reduce(_ + _))
loans.groupByKey(_.reader).mapGroups((reader, all) => (reader, all.map(_.days).sum)).toDF("reader", "days").show()
loans.groupByKey(_.place.town).reduceGroups((a, b) => if (a.days > b.days) a else b).map(_._2.reader).show()
loans.groupByKey(_.reader).mapValues(_.fine).reduceGroups(_ + _).collect().foreach(println)
loans.groupByKey(_.reader).agg(avg($"days").as[Double], count("*")).collect().foreach(println)

val late = udf((days: Int) => if (days > 21) Some(days - 21) else None)
val shout = udf { name: String => name.toUpperCase + "!" }
def labelled(table: DataFrame): DataFrame = table.withColumn("late", late($"days")).withColumn("call", shout(col("reader")))
loans.toDF.transform(labelled).drop("place").na.fill(0).show()
spark.udf.register("weeks", (days: Int) => days / 7.0)
loans.createOrReplaceTempView("loans")
spark.sql("SELECT reader, round(weeks(days), 1) AS weeks FROM loans WHERE place.floor IS NULL").show()
loans.select($"reader", rank().over(Window.partitionBy($"place.town").orderBy($"days".desc)).as("rank")).show()
loans.groupBy("reader").pivot("place.town").agg(sum("days")).show()
loans.describe("days").show()
println(loans.filter($"days" > 5 && $"reader" =!= "Pell").count())
println(loans.head(2).map(_.reader).mkString(" ") + " " + loans.isEmpty + " " + loans.select("reader").distinct.count)

val schema = StructType(Array(StructField("day", DateType), StructField("visits", IntegerType, false)))
val visits = spark.createDataFrame(sc.parallelize(Seq("2024-03-01 4", "2024-03-09 7")).map(_.split(" "))
  .map(cells => Row(java.sql.Date.valueOf(cells(0)), cells(1).toInt)), schema)
visits.withColumn("next", date_add($"day", 1)).collect().foreach(row => println(row.getDate(2) + " " + row.getAs[Int]("visits")))
visits.agg(Map("visits" -> "max")).show()
val names = Seq("day", "visits")
visits.select(names.map(col): _*).select(names.head, names.tail: _*).sort($"visits".desc).limit(1).show()
println(visits.columns.mkString(",") + " " + visits.schema.fields.map(_.dataType).toList + " " + visits.rdd.getNumPartitions)
loans.flatMap(loan => loan.reader.toLowerCase.split("")).groupBy("value").count().orderBy(desc("count"), $"value").show(3)
