# Users who come back.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
from pyspark.sql import Window

visits = spark.createDataFrame([("a", "2024-01-03"), ("a", "2024-02-10"), ("b", "2024-01-20"), ("c", "2024-02-02"), ("c", "2024-03-15"), ("a", "2024-03-01")], ["user", "day"])
visits = visits.withColumn("month", F.trunc(F.to_date("day"), "MM"))
visits = visits.withColumn("cohort", F.min("month").over(Window.partitionBy("user")))
visits = visits.withColumn("age", F.months_between("month", "cohort").cast("int"))
visits.groupBy("cohort").pivot("age").agg(F.countDistinct("user")).fillna(0).orderBy("cohort").show()
