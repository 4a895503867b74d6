# Applying a day's changes to a table.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import Window

spark = SparkSession.builder.appName("changes").getOrCreate()
old = spark.createDataFrame([(1, "Ana", "Leeds"), (2, "Bo", "Graz"), (3, "Cy", None)], "id INT, name STRING, city STRING")
new = spark.createDataFrame([(2, "Bo", "Porto"), (3, "Cy", None), (4, "Di", "Oslo")], old.schema)
both = old.alias("o").join(new.alias("n"), on="id", how="full_outer")
status = (F.when(F.col("o.name").isNull(), "insert").when(F.col("n.name").isNull(), "delete")
          .when(F.col("o.city").eqNullSafe(F.col("n.city")), "same").otherwise("update"))
both.select("id", status.alias("status"), F.coalesce("n.city", "o.city").alias("city")).orderBy("id").show()

stacked = old.withColumn("version", F.lit(1)).union(new.withColumn("version", F.lit(2)))
latest = Window.partitionBy("id").orderBy(F.col("version").desc())
stacked.withColumn("n", F.row_number().over(latest)).where(F.col("n") == 1).drop("n").sort("id").show()
new.subtract(old).sort("id").show()
new.select("id", F.sha1(F.concat_ws("|", *new.columns)).alias("digest"), F.hash("name")).show()
print(old.schema == new.schema, set(old.columns) - set(stacked.columns))
spark.stop()
