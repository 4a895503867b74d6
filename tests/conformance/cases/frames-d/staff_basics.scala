// First steps in the shell.
val staff = spark.read.option("header", "true").option("inferSchema", "true").csv("data/fr_staff.csv")
println(staff.columns.mkString(", "))
staff.filter($"salary" > 50000 && $"dept".isNotNull).select($"name", ($"salary" / 1000).cast("int").as("k")).show(3)
staff.groupBy("dept").agg("salary" -> "avg", "id" -> "count").sort("dept").show()
staff.sort(desc("hired")).head(2).foreach(r => println(r.getAs[String]("name") + " " + r.getAs[java.sql.Date]("hired")))
println(staff.select("dept").distinct.count)
