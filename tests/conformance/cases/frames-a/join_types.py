# Every kind of join on two small tables.
from pyspark.sql import SparkSession
from pyspark.sql.functions import broadcast, col

spark = SparkSession.builder.appName("joins").getOrCreate()
pupils = spark.createDataFrame(
    [(1, "Ana", 10), (2, "Bo", 20), (3, "Cy", 10), (4, "Di", None), (5, "Ed", 40)], ["id", "name", "club_id"])
clubs = spark.createDataFrame([(10, "Chess"), (20, "Choir"), (30, "Rowing")], ["club_id", "club"])

for how in ["inner", "left", "right", "outer", "left_semi", "left_anti"]:
    print(how.upper())
    pupils.join(clubs, pupils.club_id == clubs.club_id, how).show()

print(pupils.crossJoin(clubs).count())
pupils.join(broadcast(clubs), "club_id", "left").show()

a, b = pupils.alias("a"), pupils.alias("b")
pairs = a.join(b, (col("a.club_id") == col("b.club_id")) & (col("a.id") < col("b.id")))
pairs.select(col("a.name").alias("first"), col("b.name").alias("second")).show()

joined = pupils.join(clubs, pupils.club_id == clubs.club_id).drop(clubs.club_id)
print(joined.columns)
try:
    pupils.join(clubs, pupils.club_id == clubs.club_id).select("club_id").show()
except Exception as error:
    print(type(error).__name__)
spark.stop()
