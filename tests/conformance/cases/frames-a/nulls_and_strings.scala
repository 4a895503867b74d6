// Nulls, strings and what ANSI mode refuses.
val people = Seq(
  (1, "Ana Lee", Some(31), "ana@example.org", "12"),
  (2, "bo kim", None, null, "7"),
  (3, " Cy Day ", Some(0), "cy@school.example", "n/a")).toDF("id", "name", "age", "email", "visits")
people.printSchema()
people.select($"age" > 18, $"age" === null, $"age" <=> null, $"age" + 1, coalesce($"age", lit(-1))).show()
people.select(count("*"), count("age"), avg("age"), min("email")).show()
people.select(upper($"name"), trim($"name"), length($"name"), lpad($"id".cast("string"), 3, "0"), reverse($"name")).show()
people.select(split($"email", "@").getItem(1).as("domain"), instr($"email", "@"), $"email".endsWith(".org")).show()
people.selectExpr("id", "nvl(email, 'none') as email", "try_cast(visits as int) as visits", "try_divide(100, age) as ratio").show()
people.na.drop().show()
people.na.fill(Map("age" -> 18, "email" -> "unknown")).show()
people.orderBy($"age".desc_nulls_first).select("id", "age").show()

import scala.util.{Failure, Success, Try}
Try(people.select($"visits".cast("int")).collect()) match {
  case Success(rows) => println(rows.length)
  case Failure(e) => println(e.getMessage.takeWhile(_ != ']') + "]")
}
try people.select("nmae") catch {
  case e: org.apache.spark.sql.AnalysisException => println(e.getMessage.split(" ").head)
}
val renamed = people.columns.foldLeft(people)((df, c) => df.withColumnRenamed(c, c.toUpperCase))
renamed.select("id", "Name").show(1)
