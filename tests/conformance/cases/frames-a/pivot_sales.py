# Reshaping: pivot, unpivot, rollup and cube.
from pyspark.sql import SparkSession, Row
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("reshape").getOrCreate()
Sale = Row("region", "quarter", "product", "units")
sales = spark.createDataFrame([
    Sale("North", "Q1", "tea", 120), Sale("North", "Q2", "tea", 90), Sale("North", "Q1", "jam", 30),
    Sale("South", "Q1", "tea", 70), Sale("South", "Q3", "jam", 45), Sale("West", "Q2", "jam", 15),
    Sale("West", "Q2", "tea", 60), Sale("South", "Q3", "tea", 10)])

wide = sales.groupBy("region").pivot("quarter").sum("units").na.fill(0).orderBy("region")
wide.show()
wide.selectExpr("region", "stack(3, 'Q1', Q1, 'Q2', Q2, 'Q3', Q3) as (quarter, units)").where("units > 0").show()
sales.groupBy("region").pivot("product", ["tea", "jam"]).agg(F.sum("units").alias("sum"), F.count("units").alias("n")) \
    .orderBy("region").show()
sales.rollup("region", "product").agg(F.sum("units").alias("units")).orderBy("region", "product").show()
sales.cube("product").count().orderBy(F.col("product").asc_nulls_last()).show()
sales.groupBy("product").agg({"units": "max"}).withColumnRenamed("max(units)", "best").sort("product").show()
sales.crosstab("region", "product").orderBy("region_product").show()
sales.agg(F.countDistinct("region"), F.stddev("units"), F.sum_distinct("units")).show()
spark.stop()
