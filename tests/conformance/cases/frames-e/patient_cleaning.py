from pyspark.sql import SparkSession
import pyspark.sql.functions as F

spark = SparkSession.builder.appName("Cleaning").getOrCreate()
raw = spark.read.options(header=True, sep=";", nullValue="NA", inferSchema=True).csv("data/frames-e/patients.csv")
raw.show()

print("Missing values per column")
raw.select([F.count(F.when(F.col(c).isNull(), c)).alias(c) for c in raw.columns]).show()

patients = raw.dropDuplicates()
print("Duplicates removed:", raw.count() - patients.count())

mean_age = patients.select(F.mean("age")).collect()[0][0]
patients = (patients
            .fillna({"age": int(mean_age), "smoker": "unknown"})
            .withColumn("name", F.initcap(F.trim("name")))
            .withColumn("sex", F.upper("sex"))
            .withColumn("smoker", F.lower("smoker"))
            .withColumn("bmi", F.round(F.col("weight_kg") / F.pow(F.col("height_cm") / 100, 2), 1)))
patients.orderBy("id").show()
patients.describe("age", "bmi").show()
patients.na.drop().where("bmi >= 25").select("name", "bmi").orderBy("bmi", ascending=False).show()
spark.stop()
