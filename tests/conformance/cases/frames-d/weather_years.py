# Hottest days per station.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
from pyspark.sql.types import StructType, StructField, StringType, IntegerType, FloatType

schema = StructType([StructField("station", StringType()), StructField("date", IntegerType()),
                     StructField("kind", StringType()), StructField("value", FloatType())])
df = spark.createDataFrame([("A", 18000101, "TMIN", -148.0), ("A", 18000102, "TMIN", -125.0), ("B", 18000101, "TMIN", -135.0),
                            ("B", 18000101, "TMAX", -60.0)], schema)
lows = df.filter(df.kind == "TMIN").select("station", "value").groupBy("station").min("value")
lows.show()
lows = lows.withColumn("f", F.round(F.col("min(value)") * 0.1 * (9.0 / 5.0) + 32.0, 2)).select("station", "f").sort("f")
for result in lows.collect():
    print(result[0] + "\t{:.2f}F".format(result[1]))
