# Mapping codes to names in four ways.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from itertools import chain
from pyspark.sql.types import StringType, StructType, StructField, IntegerType, BooleanType

spark = SparkSession.builder.appName("lookup").getOrCreate()
names = {"UK": "United Kingdom", "ES": "Spain", "IN": "India"}
df = spark.createDataFrame([("Ana", "ES", "07700-900123"), ("Bo", "UK", "0161 496 0000"), ("Cy", "FR", None)],
                           ["name", "code", "phone"])
shared = spark.sparkContext.broadcast(names)
lookup = F.udf(lambda code: shared.value.get(code, "unknown"))
mapping = F.create_map([F.lit(x) for x in chain(*names.items())])
df.withColumn("by_udf", lookup("code")).withColumn("by_map", mapping[F.col("code")]).show()
df.replace(names, subset="code").show()
case = F.lit("other")
for code, name in names.items():
    case = F.when(df.code == code, name).otherwise(case)
df.select("name", case.alias("country")).show()

parts = StructType([StructField("digits", IntegerType()), StructField("mobile", BooleanType())])
inspect = F.udf(lambda p: (sum(c.isdigit() for c in p), p.startswith("07")) if p else None, parts)
df.select("name", inspect("phone").alias("p")).select("name", "p.*").show()
df.select(F.translate("phone", "- ", ""), F.concat(F.lit("***"), F.substring("phone", -3, 3)), F.md5("name")).show()
seen = spark.sparkContext.accumulator(0)
df.foreach(lambda row: seen.add(len(row.name)))
print(seen.value, df.isEmpty(), df.colRegex("`c.*`") is not None)
spark.stop()
