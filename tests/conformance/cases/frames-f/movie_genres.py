from pyspark.sql import SparkSession
from pyspark.sql import functions as func
from pyspark.sql.types import StructType, StructField, IntegerType, LongType

spark = SparkSession.builder.appName("Movies").getOrCreate()
schema = StructType([StructField("userId", IntegerType(), True), StructField("movieId", IntegerType(), True),
                     StructField("rating", IntegerType(), True), StructField("timestamp", LongType(), True)])
ratings = spark.read.option("sep", "\t").schema(schema).csv("data/frames-f/ratings.tsv")
movies = spark.read.csv("data/frames-f/movies.csv", header=True, inferSchema=True)

stats = ratings.groupBy("movieId").agg(func.count("rating").alias("votes"), func.avg("rating").alias("mean"))
top = stats.filter(func.col("votes") >= 2).join(movies, "movieId")
top.select("title", "votes", func.format_number("mean", 2).alias("mean")).orderBy(func.desc("mean")).show(10, False)

genres = movies.withColumn("genre", func.explode(func.split("genres", "\\|")))
genres.join(ratings, "movieId").groupBy("genre").avg("rating").orderBy("genre").show()

movies.withColumn("year", func.regexp_extract("title", r"\((\d{4})\)", 1)).groupBy("year").count().orderBy("year").show()

ratings.withColumn("month", func.from_unixtime("timestamp", "yyyy-MM")).groupBy("month").count().orderBy("month").show()
spark.stop()
