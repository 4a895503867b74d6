# Common mistakes, and what Spark says about them.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.errors import AnalysisException, ParseException, PySparkException

spark = SparkSession.builder.appName("mistakes").getOrCreate()
df = spark.read.csv("data/fr_staff.csv", header=True)
df.createOrReplaceTempView("staff")
attempts = {
    "typo": lambda: df.select("salery"),
    "not grouped": lambda: spark.sql("SELECT name, max(salary) FROM staff GROUP BY dept"),
    "no view": lambda: spark.sql("SELECT * FROM staf"),
    "syntax": lambda: spark.sql("SELECT name FROM staff WHERE"),
    "no file": lambda: spark.read.csv("data/none.csv"),
    "union": lambda: df.union(df.select("id")),
    "cast": lambda: df.select(F.col("name").cast("int")).collect(),
    "zero": lambda: df.select(F.col("id").cast("int") / 0).collect(),
    "and": lambda: df.filter((df.id > 1) and (df.id < 5)),
}
for name, attempt in attempts.items():
    try:
        attempt()
        print(name, "worked")
    except PySparkException as error:
        print(name, type(error).__name__, error.getCondition())
df.orderBy(F.desc("id")).select("id").show(3)
df.agg(F.max("salary"), F.sum("salary")).show()
spark.stop()
