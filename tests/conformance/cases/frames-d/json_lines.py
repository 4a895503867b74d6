# Writing and reading JSON.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
nested = staff.where(F.col("dept").isNotNull()).groupBy("dept").agg(F.sort_array(F.collect_list(F.struct("id", "name"))).alias("people"))
nested.coalesce(1).write.format("json").mode("overwrite").save("out/depts")
for line in sorted(r.value for r in spark.read.text("out/depts").collect()):
    print(line)
back = spark.read.format("json").load("out/depts")
back.printSchema()
back.select("dept", F.inline("people")).orderBy("id").show(3)
