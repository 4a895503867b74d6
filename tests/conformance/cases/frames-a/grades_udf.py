# User-defined functions, and moving between RDDs and DataFrames.
from pyspark.sql import SparkSession, Row
from pyspark.sql.functions import udf, col, explode
from pyspark.sql.types import ArrayType, DoubleType, IntegerType, MapType, StringType, StructField, StructType

spark = SparkSession.builder.appName("udfs").getOrCreate()
schema = StructType([
    StructField("name", StringType(), False),
    StructField("marks", ArrayType(IntegerType()), True),
    StructField("contact", MapType(StringType(), StringType()), True)])
df = spark.createDataFrame([
    ("ana lee", [78, 91, 85], {"mail": "ana@example.org"}),
    ("bo kim", [55, 62], {"phone": "555-0101"}),
    ("cy day", None, None)], schema)
df.printSchema()


@udf(returnType=DoubleType())
def average(marks):
    return sum(marks) / len(marks) if marks else None


def letter(score):
    if score is None:
        return "absent"
    return "A" if score >= 80 else "B" if score >= 60 else "C"


letter_udf = udf(letter, StringType())
graded = df.withColumn("average", average("marks")).withColumn("grade", letter_udf(col("average")))
graded.show(truncate=False)
graded.filter(col("grade") != "absent").select("name", letter_udf("average")).show()
df.select("name", explode("contact")).show()
df.select(df.contact["mail"], df.marks[0]).show()

spark.udf.register("initials", lambda s: "".join(w[0].upper() for w in s.split()))
graded.createOrReplaceTempView("graded")
spark.sql("SELECT initials(name), grade FROM graded").show()
pairs = graded.rdd.map(lambda r: (r.grade, 1)).reduceByKey(lambda a, b: a + b)
pairs.map(lambda p: Row(grade=p[0], n=p[1])).toDF().orderBy("grade").show()
spark.stop()
