# Salting a skewed key, with the default number of shuffle partitions.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("skew").getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", "200")
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
facts = spark.range(2000).select(F.when(F.col("id") % 10 < 8, 0).otherwise(F.col("id") % 10).alias("key"), "id")
names = spark.createDataFrame([(0, "hot"), (8, "eight"), (9, "nine")], ["key", "name"])


def sizes(df):
    return sorted((n for n in df.rdd.mapPartitions(lambda rows: [sum(1 for _ in rows)]).collect() if n), reverse=True)


spark.conf.set("spark.sql.shuffle.partitions", "8")
print(sizes(facts.join(names, "key")))
salted = facts.withColumn("salt", (F.rand(42) * 4).cast("int"))
copies = names.withColumn("salt", F.explode(F.array([F.lit(i) for i in range(4)])))
joined = salted.join(copies, ["key", "salt"])
print(sizes(joined))
spark.conf.set("spark.sql.shuffle.partitions", "200")
joined.groupBy("name").count().orderBy("name").show()
print(sizes(facts.join(names.hint("broadcast"), "key")))
spark.stop()
