# Cleaning a messy survey.
from pyspark.sql import SparkSession
import pyspark.sql.functions as F

spark = SparkSession.builder.appName("cleaning").getOrCreate()
raw = spark.read.options(header=True, sep=";", nullValue="NA").csv("data/fr_survey.csv")
raw.show()
df = raw.toDF(*[c.lower().replace(" ", "_") for c in raw.columns])
df.select([F.count(F.when(F.col(c).isNull(), c)).alias(c) for c in df.columns]).show()
print("duplicates:", df.count() - df.dropDuplicates().count())

df = (df.dropDuplicates(["respondent_id"])
      .withColumn("full_name", F.initcap(F.trim("full_name")))
      .withColumn("age", F.col("age").cast("int"))
      .withColumn("age", F.when(F.col("age").between(0, 120), F.col("age")))
      .withColumn("country", F.upper("country"))
      .withColumn("monthly_income", F.regexp_replace("monthly_income", "[$,]", "").cast("double"))
      .withColumn("joined", F.to_date("joined", "dd/MM/yyyy")))
mean_age = df.select(F.mean("age")).collect()[0][0]
median_income = df.approxQuantile("monthly_income", [0.5], 0.0)[0]
print(mean_age, median_income)
df = df.fillna({"age": int(mean_age), "monthly_income": median_income, "country": "UNKNOWN"})
df = df.replace("UK", "UNITED KINGDOM", subset=["country"])
df.orderBy("respondent_id").show(truncate=False)
df.printSchema()
print(df.na.drop().count())
df.select("respondent_id", F.sha2("full_name", 256).substr(1, 12).alias("pseudonym")).orderBy(1).show()
spark.stop()
