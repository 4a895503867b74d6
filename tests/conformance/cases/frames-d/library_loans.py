# Books and loans.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
books = spark.createDataFrame([(1, "Dune", 412), (2, "Emma", 474), (3, "Kim", 368), (4, "Ulysses", 730)], ["id", "title", "pages"])
loans = spark.createDataFrame([(1, "ana", 14), (1, "bo", 30), (2, "ana", 7), (3, "cy", 21), (1, "cy", 3)], ["book", "reader", "days"])
joined = books.join(loans, books["id"] == loans["book"], "left_outer")
joined.groupBy(books["title"]).agg(F.count(loans["reader"]).alias("loans"), F.avg("days")).orderBy("title").show()
readers = joined.dropna().groupBy("reader").agg(F.sum("pages").alias("pages"), F.concat_ws(", ", F.sort_array(F.collect_list("title"))).alias("read"))
readers.orderBy(F.col("pages").desc()).show(truncate=False)
mean = books.agg({"pages": "mean"}).collect()[0]["avg(pages)"]
books.filter(books.pages > mean).show()
