# Hashtags and mentions in short posts.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
import re
from pyspark.sql.types import ArrayType, StringType

spark = SparkSession.builder.appName("posts").getOrCreate()
posts = spark.read.json(spark.sparkContext.parallelize([
    '{"user": {"name": "ana", "followers": 120}, "text": "Loving #Spark and #python @bo", "lang": "en"}',
    '{"user": {"name": "bo", "followers": 15}, "text": "¡Hola! #spark ñandú", "lang": "es", "reply": true}',
    '{"user": {"name": "cy", "followers": 3400}, "text": "RT @ana: Loving #Spark", "lang": "en"}'], 2))
posts.printSchema()
tags = F.udf(lambda text: re.findall(r"#(\w+)", text.lower()), ArrayType(StringType()))
posts.select(F.explode(tags("text")).alias("tag")).groupBy("tag").count().orderBy(F.col("count").desc()).show()
posts.select(posts.user["name"].alias("name"), F.regexp_extract_all("text", F.lit(r"@(\w+)")).alias("mentions")).show()
posts.filter(~posts.text.startswith("RT")).select("user.name", "text").show(truncate=False)
posts.groupBy("lang").agg(F.sum("user.followers"), F.max(F.struct("user.followers", "user.name")).alias("top")).sort("lang").show()
posts.fillna(False).select("reply", F.lower("text").contains("spark")).show()
posts.select(F.col("user").dropFields("followers").alias("user")).show()
spark.stop()
