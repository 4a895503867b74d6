from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Library loans").getOrCreate()
loans = spark.read.csv("data/frames-e/loans.csv", header=True, inferSchema=True)
loans.printSchema()
print("Number of loans:", loans.count())

# Q1: books that have not come back
loans.filter(F.col("returned").isNull()).select("member", "title").show(truncate=False)

# Q2: days out, and whether the loan was late
done = (loans.dropna(subset=["returned"])
        .withColumn("due", F.date_add("borrowed", 21))
        .withColumn("days", F.datediff("returned", "borrowed"))
        .withColumn("late", F.col("returned") > F.col("due")))
done.select("loan_id", "due", "days", "late").show()

# Q3: by genre
done.groupBy("genre").agg(
    F.round(F.avg("days"), 1).alias("avg_days"),
    F.sum(F.col("late").cast("int")).alias("late_loans"),
    F.round(F.sum("fine"), 2).alias("fines"),
).orderBy(F.desc("avg_days")).show()

# Q4: loans per month
loans.groupBy(F.date_format("borrowed", "yyyy-MM").alias("month")).count().sort("month").show()
spark.stop()
