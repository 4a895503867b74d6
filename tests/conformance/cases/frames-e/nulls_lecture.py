from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.errors import AnalysisException

spark = SparkSession.builder.appName("Nulls and errors").getOrCreate()
df = spark.createDataFrame([("a", "10", 2), ("b", "x", 0), ("c", None, 5), ("d", "7", None)], ["key", "text", "n"])

df.select("key", F.col("n") > 1, F.col("n").isNull(), F.col("n").eqNullSafe(None), F.coalesce("n", F.lit(-1))).show()
print(df.filter(df.n != 2).count(), "rows differ from 2; the null row is not among them")
df.agg(F.count("*"), F.count("n"), F.avg("n")).show()
df.orderBy(F.col("n").asc_nulls_last()).show()

# Safe conversions
df.selectExpr("key", "try_cast(text AS INT) AS number", "try_divide(10, n) AS ratio", "nvl(text, '?') AS shown").show()

# Names are not case sensitive, but they must exist
print(df.select("KEY").columns)
try:
    df.select("keys")
except AnalysisException as e:
    print("No such column:", e.getCondition())

# With ANSI on, a bad cast stops the job
# fails: CAST_INVALID_INPUT
df.select(F.col("text").cast("int")).show()
