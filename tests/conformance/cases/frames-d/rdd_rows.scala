// From an RDD to a DataFrame and back.
case class Dept(name: String, city: String, budget: Long)
val rdd = sc.textFile("data/fr_depts.csv").filter(!_.startsWith("dept")).map(_.split(",")).map(a => Dept(a(0), a(1), a(2).trim.toLong))
val df = rdd.toDF()
df.createOrReplaceTempView("depts")
val big = spark.sql("SELECT name, budget FROM depts WHERE budget BETWEEN 100000 AND 300000")
big.map(d => "Name: " + d(0)).show()
df.rdd.map(r => (r.getString(1), r.getLong(2))).reduceByKey(_ + _).collect().sorted.foreach(println)
