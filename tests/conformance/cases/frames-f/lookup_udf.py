from pyspark.sql import SparkSession
from pyspark.sql import Row
from pyspark.sql.functions import udf, col, explode
from pyspark.sql.types import ArrayType, StringType, IntegerType

spark = SparkSession.builder.appName("Posts").getOrCreate()
sc = spark.sparkContext
lines = sc.parallelize(["ann|fr|great day at the lake #summer #swim", "bob|de|awful queue, bad coffee #monday",
                        "cat|fr|good coffee great view #summer", "dov|xx|nothing to say"], 2)

def parse(line):
    user, country, text = line.split("|")
    return Row(user=user, country=country, text=text)

posts = lines.map(parse).toDF()
names = sc.broadcast({"fr": "France", "de": "Germany"})
mood = {"great": 2, "good": 1, "bad": -1, "awful": -2}

country_name = udf(lambda code: names.value.get(code, "Unknown"))
score = udf(lambda text: sum(mood.get(w, 0) for w in text.split()), IntegerType())
hashtags = udf(lambda text: [w[1:] for w in text.split() if w.startswith("#")], ArrayType(StringType()))

posts = posts.withColumn("country", country_name("country")).withColumn("score", score(col("text")))
posts.show()
posts.groupBy("country").sum("score").orderBy("country").show()
posts.select(explode(hashtags("text")).alias("tag")).groupBy("tag").count().orderBy(col("count").desc(), "tag").show()
print(posts.filter(col("score") > 0).count(), "happy posts")
spark.stop()
