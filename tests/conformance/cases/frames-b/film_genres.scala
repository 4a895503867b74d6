// Genres and their ratings, read with a declared schema.
import org.apache.spark.sql.types._
import org.apache.spark.sql.expressions.Window

val schema = StructType(Array(
  StructField("userId", IntegerType, true), StructField("movieId", IntegerType, true),
  StructField("rating", FloatType, true), StructField("timestamp", LongType, true)))
val ratings = spark.read.options(Map("header" -> "true", "mode" -> "FAILFAST")).schema(schema).csv("data/fr_ratings.csv")
val films = spark.read.format("csv").option("header", "true").load("data/fr_films.csv")
  .withColumn("movieId", col("movieId").cast(IntegerType))

val rated = ratings.join(broadcast(films), Seq("movieId"), "inner")
  .withColumn("genre", explode(split(col("genres"), "\\|")))
val byGenre = rated.groupBy("genre", "title").agg(avg("rating").as("mean"), count("*").as("votes"))
val best = byGenre.withColumn("place", dense_rank().over(Window.partitionBy($"genre").orderBy($"mean".desc)))
best.where($"place" === 1).drop("place").orderBy(asc("genre")).show(20, false)

ratings.groupBy("rating").count().orderBy("rating").collect().foreach { r =>
  println(f"${r.getFloat(0)}%.1f " + "*" * r.getLong(1).toInt)
}
ratings.agg(Map("rating" -> "max", "userId" -> "count")).show()
ratings.select(from_unixtime($"timestamp", "yyyy").as("year")).distinct.orderBy($"year").as[String].collect().foreach(println)
val wanted = List("title", "genres")
films.select(wanted.map(col): _*).limit(2).show(false)
println(ratings.stat.corr("userId", "rating"))
