# Bad records, partitions, and writing results.
import os
from pyspark.sql import SparkSession
from pyspark.sql.functions import spark_partition_id

spark = SparkSession.builder.appName("io").getOrCreate()
schema = "sensor STRING, reading DOUBLE, taken DATE"
for mode in ("PERMISSIVE", "DROPMALFORMED"):
    spark.read.schema(schema).option("header", True).option("mode", mode).csv("data/fr_broken.csv").show()
spark.read.csv("data/fr_broken.csv", header=True, schema=schema + ", _corrupt_record STRING").show(truncate=False)

staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
print(staff.rdd.getNumPartitions())
spread = staff.repartition(3, "dept")
spread.groupBy(spark_partition_id().alias("partition")).count().orderBy("partition").show()
print(staff.repartition(4).rdd.glom().map(len).collect())

staff.select("name", "dept", "salary").write.mode("overwrite").partitionBy("dept").csv("out/staff", header=True)
print(sorted(name for name in os.listdir("out/staff") if not name.startswith(".")))
back = spark.read.option("header", True).csv("out/staff")
back.printSchema()
back.filter("dept = 'Sales'").orderBy("name").show()

staff.groupBy("dept").avg("salary").coalesce(1).write.json("out/means")
spark.read.json("out/means").orderBy("dept").show()
spark.stop()
