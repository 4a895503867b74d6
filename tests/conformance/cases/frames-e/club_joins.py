from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("Joins lecture").getOrCreate()
pupils = spark.createDataFrame(
    [(1, "Ana", 10), (2, "Bo", 20), (3, "Cy", 10), (4, "Di", None), (5, "Ed", 50)],
    "id INT, name STRING, club_id INT")
clubs = spark.createDataFrame([(10, "Chess"), (20, "Choir"), (30, "Rowing")], "club_id INT, club STRING")

for how in ["inner", "left", "right", "full"]:
    print("==", how, "==")
    pupils.join(clubs, "club_id", how).orderBy("club_id", "id").show()

print("== semi and anti ==")
pupils.join(clubs, pupils.club_id == clubs.club_id, "leftsemi").orderBy("id").show()
pupils.join(clubs, pupils.club_id == clubs.club_id, "leftanti").orderBy("id").show()

print("Cross join rows:", pupils.crossJoin(clubs).count())

a, b = pupils.alias("a"), pupils.alias("b")
from pyspark.sql.functions import col
a.join(b, (col("a.club_id") == col("b.club_id")) & (col("a.id") < col("b.id"))) \
    .select(col("a.name").alias("first"), col("b.name").alias("second")).show()
spark.stop()
