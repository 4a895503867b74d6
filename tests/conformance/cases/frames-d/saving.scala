// Saving by partition.
val staff = spark.read.option("header", "true").option("inferSchema", "true").csv("data/fr_staff.csv")
staff.na.fill("None", Seq("dept")).select("name", "salary", "dept").write.mode("overwrite").partitionBy("dept").option("header", "true").csv("out/by")
val sales = spark.read.option("header", "true").option("inferSchema", "true").csv("out/by/dept=Sales")
sales.orderBy("name").show()
println(spark.read.option("header", "true").csv("out/by").where($"dept".isin("Legal", "None")).count())
