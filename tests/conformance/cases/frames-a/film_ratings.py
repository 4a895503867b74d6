# The best-rated films and genres, with Spark's default number of shuffle partitions.
from pyspark.sql import SparkSession
from pyspark.sql.functions import avg, count, desc, explode, from_unixtime, regexp_extract, round, split, year

spark = SparkSession.builder.appName("films").getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", 200)
movies = spark.read.format("csv").option("header", "true").option("inferSchema", "true").load("data/fr_films.csv")
ratings = spark.read.format("csv").option("header", "true").option("inferSchema", "true").load("data/fr_ratings.csv")

stats = ratings.groupBy("movieId").agg(count("*").alias("votes"), round(avg("rating"), 2).alias("score"))
best = stats.filter("votes >= 2").join(movies, "movieId").orderBy(desc("score"), "title")
best.select("title", "votes", "score").show(10, False)

movies = movies.withColumn("year", regexp_extract("title", r"\((\d{4})\)", 1))
movies.show(truncate=False)
genres = movies.withColumn("genre", explode(split("genres", r"\|")))
genres.groupBy("genre").count().orderBy(desc("count"), "genre").show()

unrated = movies.join(ratings, on="movieId", how="left_anti")
print([row.title for row in unrated.collect()])
ratings.select("userId", year(from_unixtime("timestamp"))).show(4)
spark.stop()
