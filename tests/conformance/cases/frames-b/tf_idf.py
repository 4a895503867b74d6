# Term frequency and inverse document frequency.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("tfidf").getOrCreate()
docs = spark.createDataFrame([
    (1, "The cat sat on the mat."), (2, "The dog chased the cat!"), (3, "Dogs and cats; cats and dogs.")], ["doc", "text"])
n = docs.count()
tokens = docs.select("doc", F.explode(F.split(F.regexp_replace(F.lower("text"), r"[^a-z\s]", ""), r"\s+")).alias("term"))
stop = spark.createDataFrame([("the",), ("and",), ("on",)], ["term"])
tokens = tokens.join(stop, ["term"], "leftanti")

tf = tokens.groupBy("doc", "term").agg(F.count("*").alias("tf"))
idf = tokens.groupBy("term").agg(F.log(F.lit(n) / F.countDistinct("doc")).alias("idf"))
scores = tf.join(idf, "term").withColumn("score", F.round(F.col("tf") * F.col("idf"), 4))
scores.orderBy(F.col("score").desc(), "doc", "term").show(6)

index = tokens.groupBy("term").agg(F.array_sort(F.collect_set("doc")).alias("docs")).orderBy("term")
for term, where in index.take(4):
    print(term, "->", where)
words = docs.select(F.split("text", " ").alias("w"))
words.select(F.expr("transform(sequence(0, size(w) - 2), i -> concat(w[i], ' ', w[i + 1]))").alias("bigrams")).show(1, False)
docs.select(F.length("text"), F.size(F.split("text", " ")), F.col("text").rlike("[Dd]og")).show()
spark.stop()
