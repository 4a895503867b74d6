from pyspark.sql import SparkSession
from pyspark.sql.functions import lit, col
from functools import reduce

spark = SparkSession.builder.appName("Set operations").getOrCreate()
autumn = spark.createDataFrame([("Eli", "Maths"), ("Fen", "Art"), ("Gia", "Maths"), ("Eli", "Maths")], ["name", "course"])
spring = spark.createDataFrame([("Maths", "Gia"), ("Music", "Hob"), ("Art", "Eli")], ["course", "name"])
summer = spark.createDataFrame([("Ivo", "Art", 120)], ["name", "course", "fee"])

print("union goes by position")
autumn.union(spring).show()
print("unionByName goes by name")
both = autumn.unionByName(spring)
both.distinct().orderBy("name", "course").show()

terms = [autumn.withColumn("term", lit(1)), spring.withColumn("term", lit(2)), summer.withColumn("term", lit(3))]
year = reduce(lambda a, b: a.unionByName(b, allowMissingColumns=True), terms)
year.show()

autumn.select("name").intersect(spring.select("name")).orderBy("name").show()
autumn.select("name").subtract(spring.select("name")).show()
year.groupBy("name", "course").count().where(col("count") > 1).orderBy("name").show()
print(year.dropDuplicates(["name"]).count())
spark.stop()
