# From lines of text to a table, in the two classic ways.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import Row
from pyspark.sql.types import *

spark = SparkSession.builder.appName("convert").getOrCreate()
sc = spark.sparkContext
lines = sc.textFile("data/fr_depts.csv")
header = lines.first()
parts = lines.filter(lambda l: l != header).map(lambda l: l.split(","))

inferred = spark.createDataFrame(parts.map(lambda p: Row(dept=p[0], city=p[1], budget=int(p[2]))))
inferred.printSchema()
inferred.createOrReplaceTempView("depts")
for name in spark.sql("SELECT dept FROM depts WHERE budget >= 120000").rdd.map(lambda p: "Name: " + p.dept).collect():
    print(name)

fields = [StructField(name, StringType(), True) for name in header.split(",")]
declared = spark.createDataFrame(parts, StructType(fields))
print(declared.schema)
print(declared)
declared.withColumn("budget", declared["budget"].cast(LongType())).groupBy("city").sum().sort("city").show()
spark.read.csv(lines, header=True, inferSchema=True).printSchema()
spark.createDataFrame([1, 2, 3], IntegerType()).show()
spark.createDataFrame([], declared.schema).show()
spark.stop()
