# Combining monthly tables whose columns differ.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from functools import reduce
from pyspark.sql import DataFrame

spark = SparkSession.builder.appName("merge").getOrCreate()
jan = spark.createDataFrame([(1, "tea", 3), (2, "jam", 1)], ["id", "item", "qty"])
feb = spark.createDataFrame([("tea", 1, 3), ("oat", 3, 9)], ["item", "id", "qty"])
mar = spark.createDataFrame([(4, "fig", 2, "web")], ["id", "item", "qty", "channel"])
everything = reduce(lambda a, b: a.unionByName(b, allowMissingColumns=True), [jan, feb, mar])
everything.show()
print(reduce(DataFrame.union, [jan, jan, jan]).count())
everything.groupBy(everything.columns).count().where("count > 1").show()
jan.exceptAll(feb.select(*jan.columns)).show()
numbered = everything.coalesce(1).withColumn("row", F.monotonically_increasing_id() + 1)
numbered.select("row", "item").show()

everything.write.option("header", True).option("sep", "|").mode("overwrite").csv("out/all")
jan.write.mode("append").csv("out/all", header=True, sep="|")
back = spark.read.csv("out/all/*.csv", sep="|", schema="id int, item string, qty int", header=True)
print(back.count(), back.agg(F.sum("qty")).first()[0])
spark.read.text("data/fr_depts.csv").select(F.input_file_name().endswith("fr_depts.csv").alias("here")).show(1)
try:
    jan.write.csv("out/all")
except Exception as e:
    print("exists" if "already exists" in str(e) else e)
spark.stop()
