# Messages that carry JSON in a column.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import StructType, StructField, StringType, DoubleType, ArrayType, IntegerType

spark = SparkSession.builder.appName("iot").getOrCreate()
messages = spark.createDataFrame([
    (1, '{"device": "d1", "temp": 21.5, "codes": [1, 2], "loc": {"room": "lab"}}'),
    (2, '{"device": "d2", "temp": 35.0, "codes": [], "loc": {"room": "hall"}}'),
    (3, '{"device": "d1", "codes": [7]}'),
    (4, 'not json')], ["id", "body"])
schema = StructType([
    StructField("device", StringType()), StructField("temp", DoubleType()),
    StructField("codes", ArrayType(IntegerType())),
    StructField("loc", StructType([StructField("room", StringType())]))])
parsed = messages.withColumn("m", F.from_json("body", schema))
parsed.printSchema()
flat = parsed.select("id", "m.*")
flat.show()
flat.filter(F.col("loc.room") == "lab").select("device", F.element_at("codes", -1)).show()
messages.select("id", F.get_json_object("body", "$.loc.room").alias("room")).show()
flat.withColumn("loc", F.col("loc").withField("floor", F.lit(1))).select("loc").show()
flat.select(F.to_json(F.struct("id", "temp")).alias("out")).show(truncate=False)
print(flat.select("id", "device").toJSON().take(2))
print(StructType([StructField("a", IntegerType())]).json())
spark.stop()
