val ratings = spark.read.option("delimiter", "\t").option("inferSchema", true).csv("data/frames-f/ratings.tsv")
  .toDF("user", "movie", "stars", "ts")
val movies = spark.read.option("header", true).schema("movieId INT, title STRING, genres STRING").csv("data/frames-f/movies.csv")
ratings.createOrReplaceTempView("ratings")
movies.createOrReplaceTempView("movies")

spark.udf.register("starBar", (n: Int) => "*" * n)
spark.sql("SELECT stars, starBar(stars) AS bar, COUNT(1) AS n FROM ratings GROUP BY stars ORDER BY stars DESC").show()

val minVotes = 2
spark.sql(s"""
  SELECT m.title, ROUND(AVG(r.stars), 2) AS mean, COUNT(DISTINCT r.user) AS voters
  FROM ratings r INNER JOIN movies m ON r.movie = m.movieId
  GROUP BY m.title HAVING voters >= $minVotes
  ORDER BY mean DESC""").show(false)

spark.sql("SELECT title FROM movies WHERE movieId NOT IN (SELECT movie FROM ratings)").show()

spark.sql("SELECT title, genre FROM movies LATERAL VIEW explode(split(genres, '[|]')) g AS genre WHERE genre = 'Thriller'").show()
println(spark.table("ratings").select("user").distinct.count)
