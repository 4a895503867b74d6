from pyspark.sql import SparkSession
from pyspark.sql.functions import udf, col, map_keys, explode, avg
from pyspark.sql.types import StructType, StructField, StringType, IntegerType, MapType, ArrayType, DoubleType

spark = SparkSession.builder.appName("UDFs").getOrCreate()
schema = StructType([
    StructField("student", StringType(), False),
    StructField("quizzes", ArrayType(IntegerType()), True),
    StructField("exams", MapType(StringType(), IntegerType()), True)])
marks = spark.createDataFrame([
    ("Noor", [7, 9, 10], {"final": 91}),
    ("Pablo", [4, 6, 8, 5], {"final": 58}),
    ("Quinn", None, {"resit": 72})], schema)
marks.printSchema()

def letter(score):
    if score is None:
        return "absent"
    return "A" if score >= 85 else "B" if score >= 70 else "C"

@udf(returnType=DoubleType())
def drop_lowest(scores):
    if not scores:
        return None
    rest = sorted(scores)[1:]
    return sum(rest) / len(rest)

letter_udf = udf(letter, StringType())
marks.select("student", drop_lowest("quizzes").alias("quiz"), letter_udf(col("exams")["final"])).show()
marks.select("student", map_keys("exams"), col("quizzes")[0]).show()

exams = marks.select("student", explode("exams").alias("exam", "score"))
spark.udf.register("letter", letter)
exams.createOrReplaceTempView("exams")
spark.sql("SELECT letter(score) AS grade, count(*) AS n FROM exams GROUP BY letter(score) ORDER BY 1").show()
exams.agg(avg("score")).show()
spark.stop()
