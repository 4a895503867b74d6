from pyspark.sql import SparkSession
from pyspark.sql import functions as f

spark = SparkSession.builder.appName("Speech").getOrCreate()
lines = spark.read.text("data/frames-e/speech.txt")
print(lines.count(), "lines,", lines.filter(f.length("value") == 0).count(), "empty")

words = (lines
         .select(f.split(f.col("value"), " ").alias("line"))
         .select(f.explode("line").alias("word"))
         .select(f.regexp_extract(f.lower("word"), "[a-z]+", 0).alias("word"))
         .where(f.col("word") != ""))

stop = spark.createDataFrame([(w,) for w in ["the", "a", "and", "is", "to", "of", "we"]], ["word"])
kept = words.join(f.broadcast(stop), on="word", how="left_anti")

counts = kept.groupby("word").count()
counts.orderBy(["count", "word"], ascending=[False, True]).show(5)
print("Words used once:", counts.filter("count = 1").count())

kept.groupBy(f.substring("word", 1, 1).alias("letter")).agg(f.countDistinct("word")).orderBy("letter").show()
words.select(f.max(f.length("word")), f.avg(f.length("word"))).show()
spark.stop()
