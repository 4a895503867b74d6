# A league table from match results.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import Window

spark = SparkSession.builder.appName("league").getOrCreate()
matches = spark.createDataFrame([
    ("Owls", "Foxes", "2-1"), ("Foxes", "Hares", "0-0"), ("Hares", "Owls", "3-1"), ("Foxes", "Owls", "2-2")],
    ["home", "away", "score"])
goals = F.split("score", "-").cast("array<int>")
matches = matches.withColumns({"hg": goals[0], "ag": goals[1]})
sides = matches.selectExpr("home as team", "hg as scored", "ag as conceded").unionAll(
    matches.selectExpr("away", "ag", "hg"))
points = F.when(F.col("scored") > F.col("conceded"), 3).when(F.col("scored") == F.col("conceded"), 1).otherwise(0)
table = sides.groupBy("team").agg(
    F.count(F.lit(1)).alias("P"),
    F.sum((F.col("scored") > F.col("conceded")).cast("integer")).alias("W"),
    (F.sum("scored") - F.sum("conceded")).alias("GD"),
    F.sum(points).alias("Pts"))
table = table.withColumn("Pos", F.rank().over(Window.orderBy(F.col("Pts").desc(), F.col("GD").desc())))
table.select("Pos", *table.columns[:-1]).show()
winner = table.where("Pos = 1").head()
print("Champions: %s with %d points" % (winner.team, winner["Pts"]))
spark.stop()
