from pyspark.sql import SparkSession
from pyspark.sql.functions import col, avg, count, when, regexp_extract, floor, round

spark = SparkSession.builder.appName("Passengers").getOrCreate()
df = spark.read.csv("data/frames-f/passengers.csv", inferSchema=True, header=True)
df.printSchema()
df.show(2, vertical=True)

df.groupBy("Sex", "Pclass").agg(count("*").alias("n"), round(avg("Survived") * 100, 1).alias("rate")) \
    .orderBy("Sex", "Pclass").show()
df.crosstab("Sex", "Survived").orderBy("Sex_Survived").show()

df = df.withColumn("Title", regexp_extract(col("Name"), r"([A-Za-z]+)\.", 1))
df = df.replace(["Master", "Miss"], ["Boy", "Ms"], "Title")
median = df.approxQuantile("Age", [0.5], 0.0)[0]
print("Median age:", median)
df = df.na.fill(median, ["Age"]).na.fill("S", ["Port"])
df = df.withColumn("Decade", floor(col("Age") / 10) * 10).withColumn("Child", when(col("Age") < 16, 1).otherwise(0))
df.drop("Name", "PassengerId").show()
df.groupBy("Title").mean("Age", "Fare").orderBy("Title").show()
spark.stop()
