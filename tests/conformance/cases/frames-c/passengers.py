# Who survived? Preparing a passenger list.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("passengers").getOrCreate()
df = spark.createDataFrame([
    (1, 0, 3, "Brand, Mr. Owen", "male", 22.0, 7.25), (2, 1, 1, "Cole, Mrs. Flo", "female", 38.0, 71.28),
    (3, 1, 3, "Heik, Miss. Laina", "female", None, 7.92), (4, 1, 1, "Futt, Mme. Lily", "female", 35.0, 53.1),
    (5, 0, 3, "Allen, Mr. Will", "male", None, float("nan")), (6, 0, 2, "Palm, Master. Gus", "male", 2.0, 21.07),
], ["PassengerId", "Survived", "Pclass", "Name", "Sex", "Age", "Fare"])
df.select([F.count(F.when(F.isnan(c) | F.col(c).isNull(), c)).alias(c) for c in ["Age", "Fare"]]).show()
df = df.withColumn("Title", F.regexp_extract(F.col("Name"), r"([A-Za-z]+)\.", 1)).replace(["Mme"], ["Mrs"])
means = df.groupBy("Sex").agg(F.avg("Age").alias("MeanAge"))
df = df.join(means, "Sex").withColumn("Age", F.coalesce("Age", "MeanAge")).drop("MeanAge", "Name")
df = df.na.fill(0.0, ["Fare"])
df.sort("PassengerId").show()
df.groupBy("Sex").pivot("Pclass").agg(F.round(F.mean("Survived"), 2)).sort("Sex").show()
titles = sorted(r[0] for r in df.select("Title").distinct().collect())
df.select("PassengerId", *[(F.col("Title") == t).cast("int").alias("is_" + t) for t in titles]).sort("PassengerId").show(3)
print(df.dropna(how="any", thresh=3).count())
spark.stop()
