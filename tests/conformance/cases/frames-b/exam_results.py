# Quiz: exam results by pupil and subject.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.master("local[2]").appName("exams").getOrCreate()
data = [
    {"pupil": "Ana", "maths": 91, "physics": 78, "art": 66},
    {"pupil": "Bo", "maths": 45, "physics": 52, "art": 88},
    {"pupil": "Cy", "maths": 73, "physics": None, "art": 70},
    {"pupil": "Di", "maths": 73, "physics": 95, "art": 39},
]
df = spark.createDataFrame(data)
df.printSchema()
subjects = [c for c in df.columns if c != "pupil"]
total = sum(F.coalesce(F.col(c), F.lit(0)) for c in subjects)
df = df.withColumn("total", total).withColumn("best", F.greatest(*subjects))
df = df.withColumn("mean", (F.col("total") / len(subjects)).cast("decimal(5,2)"))
df.orderBy(["total", "pupil"], ascending=[False, True]).show()
df.agg(*[F.round(F.avg(c), 1).alias(f"avg_{c}") for c in subjects]).show()
long = df.unpivot("pupil", subjects, "subject", "mark").where(F.col("mark").isNotNull())
long.groupBy("subject").agg(F.max_by("pupil", "mark").alias("top"), F.median("mark"), F.count_if(F.col("mark") < 50)).sort("subject").show()
long.withColumn("band", F.floor(F.col("mark") / 25) * 25).groupBy("band").count().sort("band").show()
print({row.pupil: row.mean for row in df.collect()})
print(df.select("pupil").rdd.flatMap(lambda x: x).collect())
print(df.schema["mean"].dataType, df.schema.simpleString())
spark.stop()
