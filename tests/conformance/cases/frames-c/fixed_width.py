# Cutting up lines of fixed width, and tidying their text.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("fixed").getOrCreate()
lines = spark.createDataFrame([
    ("001ANA LEE   19910304 1250",), ("002BO  KIM   19851130  -75",), ("003cy day    20000229    0",)], ["value"])
layout = [("id", 1, 3), ("name", 4, 10), ("born", 14, 8), ("cents", 22, 5)]
df = lines.select([F.trim(lines.value.substr(start, width)).alias(name) for name, start, width in layout])
df = (df.withColumn("id", F.col("id").cast("int"))
      .withColumn("name", F.initcap(F.regexp_replace("name", " +", " ")))
      .withColumn("born", F.to_date("born", "yyyyMMdd"))
      .withColumn("balance", F.col("cents").cast("int") / 100))
df.show()
df.select(
    F.substring_index("name", " ", -1).alias("surname"),
    F.floor(F.months_between(F.lit("2024-02-28"), "born") / 12).alias("age"),
    F.rpad("name", 9, "."), F.locate("e", "name"), F.repeat(F.lit("*"), 3), F.signum("balance"),
    F.levenshtein("name", F.lit("Ann Lee")), F.soundex("name")).show()
df.select(F.concat_ws(";", "id", "name", "born").alias("value")).coalesce(1).write.text("out/people")
print(spark.sparkContext.textFile("out/people").collect())
spark.stop()
