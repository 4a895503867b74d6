# EXCEPT between two filters of one table needs no join.
# records: yes
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
people = spark.read.options(header=True, sep=";", nullValue="NA", inferSchema=True).csv("data/frames-e/patients.csv")
old = people.filter("age > 40")

people.subtract(old).show()
people.filter("id > 1").subtract(old.filter("weight_kg > 60")).show()
people.select("sex", "age").subtract(old.select("sex", "age")).show()
doubled = people.withColumn("twice", F.col("age") * 2)
doubled.filter("id < 6").subtract(doubled.filter("twice > 90")).show()
doubled.subtract(doubled.filter("twice > 90")).show()
counts = people.groupBy("sex").count()
counts.subtract(counts.filter("count > 1")).show()

# These need the join.
people.select("sex").subtract(old.select("sex")).show()
people.select("id", "age").subtract(old.select("age", "id")).show()
old.subtract(people).show()
people.exceptAll(old).orderBy("id").show()

people.createOrReplaceTempView("people")
spark.sql("SELECT id, age FROM people EXCEPT SELECT id, age FROM people p WHERE p.age < 40").show()
spark.sql("SELECT * FROM people WHERE id > 2 EXCEPT SELECT * FROM people WHERE smoker = 'yes'").show()
people.cache()
people.subtract(people.filter("height_cm > 165")).show()
