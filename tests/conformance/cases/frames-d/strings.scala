// String functions.
val df = Seq("Humpty Dumpty", "sat on a wall").toDF("line")
df.select(initcap($"line"), substring($"line", 1, 6), concat($"line", lit("!")), regexp_extract($"line", "(\\w+)$", 1)).show(false)
df.withColumn("words", split($"line", " ")).select($"words"(0), size($"words"), array_contains($"words", "wall"), sort_array($"words", asc = false)).show(false)
df.filter($"line".like("%ump%")).union(df.filter($"line".startsWith("sat"))).show()
df.select(when(length($"line") > 12, "long").as("size")).show()
