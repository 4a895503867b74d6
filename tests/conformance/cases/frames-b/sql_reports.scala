// Reports in SQL, with functions of one's own.
spark.read.option("header", "true").option("inferSchema", "true").csv("data/fr_staff.csv").createOrReplaceTempView("staff")
spark.read.json("data/fr_orders.json").createOrReplaceTempView("orders")

def band(salary: Int): String = salary match {
  case s if s >= 70000 => "A"
  case s if s >= 50000 => "B"
  case _ => "C"
}
spark.udf.register("band", band _)
spark.udf.register("firstName", (name: String) => name.split(" ").head)
spark.sql("SELECT band(salary) AS band, count(*) AS n, min(firstName(name)) AS who FROM staff GROUP BY band(salary) ORDER BY band").show()

spark.sql("""SELECT * FROM (SELECT dept, band(salary) AS band FROM staff WHERE dept IS NOT NULL)
            |PIVOT (count(*) FOR band IN ('A', 'B', 'C')) ORDER BY dept""".stripMargin).show()
spark.sql("""SELECT customer.name, item.sku, item.qty * item.price AS amount
            |FROM orders LATERAL VIEW explode(items) t AS item WHERE item.qty > 2""".stripMargin).show()
spark.sql("""SELECT name, salary, salary - avg(salary) OVER w AS above, row_number() OVER (PARTITION BY dept ORDER BY id) AS n
            |FROM staff WHERE dept = 'Sales' WINDOW w AS (PARTITION BY dept)""".stripMargin).show()
spark.sql("SELECT manager FROM staff INTERSECT SELECT id FROM staff WHERE salary > 60000").orderBy("manager").show()
spark.sql("SELECT name FROM staff WHERE id NOT IN (SELECT manager FROM staff WHERE manager IS NOT NULL) ORDER BY name").show(3)
val total = spark.table("staff").agg(sum("salary")).head.getAs[Long](0)
println(s"Payroll: $total")
