import org.apache.spark.sql.types.IntegerType

val df = spark.read.format("csv").option("header", "true").option("inferSchema", "true").load("data/frames-f/passengers.csv")
println(df.columns.mkString(", "))
df.dtypes.foreach(println)

val missing = df.columns.map(c => sum(col(c).isNull.cast(IntegerType)).alias(c))
df.select(missing: _*).show()

val meanAge = df.agg(avg("Age")).first().getDouble(0)
val filled = df.na.fill(Map("Age" -> meanAge.round, "Port" -> "S"))
val lower = filled.columns.foldLeft(filled)((d, c) => d.withColumnRenamed(c, c.toLowerCase))

lower.cube("pclass", "sex").agg(sum("survived").as("saved"), count("*").as("all"))
  .orderBy($"pclass".asc_nulls_last, $"sex".asc_nulls_last).show()
lower.describe("age", "fare", "port").show()

val wanted = List("name", "fare")
lower.filter(lower("fare") > 50).select(wanted.head, wanted.tail: _*).show(false)
