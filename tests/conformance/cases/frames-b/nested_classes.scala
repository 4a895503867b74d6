// Case classes inside case classes.
case class Address(city: String, zip: String)
case class Student(name: String, address: Address, marks: Seq[Int], tutor: Option[String])

val students = spark.createDataset(Seq(
  Student("Ana", Address("Leeds", "LS1"), Seq(70, 82), Some("Ito")),
  Student("Bo", Address("Graz", "8010"), Seq(55), None),
  Student("Cy", Address("Leeds", "LS6"), Seq(), Some("Lund"))))
students.printSchema()
students.show(false)
students.filter($"address.city" === "Leeds").select($"name", $"address.zip").show()
students.flatMap(s => s.marks.map(m => (s.name, m))).toDF("name", "mark").show()
students.map(s => s.copy(name = s.name.toUpperCase)).collect().foreach(println)
students.select($"name", aggregate($"marks", lit(0), (total, m) => total + m).as("total"), exists($"marks", _ > 80).as("star")).show()
students.select(struct($"name", $"tutor").as("pair"), array($"name", $"address.city").as("both")).printSchema()
students.toJSON.collect().foreach(println)
students.groupByKey(_.address.city).mapValues(_.marks.sum).reduceGroups(_ + _).orderBy("key").show()
students.write.mode("overwrite").json("out/students")
val back = spark.read.schema(students.schema).json("out/students").as[Student]
println(back.collect().sortBy(_.name).map(_.tutor.getOrElse("-")).toList)
println(students.rdd.map(_.marks.size).sum())
