val contacts = Seq(
  (1, "  ruth ADLER", "020-555-0101", "ruth@Mail.example"),
  (2, "sam  byrne ", "(020) 555 0177", "sam.byrne@post.example"),
  (3, "Tia Chen", null, "not an address")).toDF("id", "name", "phone", "email")

def mask(phone: String): String = if (phone == null) "none" else "*" * (phone.length - 3) + phone.takeRight(3)
val maskUdf = udf(mask _)

val clean = contacts
  .withColumn("name", initcap(regexp_replace(trim($"name"), "\\s+", " ")))
  .withColumn("phone", regexp_replace($"phone", "[^0-9]", ""))
  .withColumn("valid", $"email".rlike("^[\\w.]+@[\\w.]+$"))
clean.show(false)

clean.select($"name", maskUdf($"phone").as("masked"), instr($"email", "@").as("at"), reverse($"name"),
  $"name".substr(1, 3), translate($"name", "aeiou", "")).show()

clean.filter($"valid").select(concat_ws(";", $"id", $"name", lower($"email"))).as[String].collect().foreach(println)

clean.write.mode("overwrite").partitionBy("valid").json("out/contacts")
spark.read.json("out/contacts").orderBy("id").show()
