# Library loans
# Two CSV files as DataFrames: joined,
# then counted and averaged by genre.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = (SparkSession.builder
    .config("spark.sql.shuffle.partitions", 4)
    .getOrCreate())

loans = spark.read.csv("data/loans.csv",
    header=True, inferSchema=True)
books = spark.read.csv("data/books.csv",
    header=True, inferSchema=True)

genres = (loans
    .filter(F.col("days") >= 3)
    .join(books, "book_id", "inner")
    .groupBy("genre")
    .agg(F.count("*").alias("loans"),
         F.avg("days").alias("avg_days"))
    .orderBy(F.desc("avg_days")))
genres.show()
