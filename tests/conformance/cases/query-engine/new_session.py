# A new session shares global views and cached tables, but not views, functions or settings.
from pyspark.sql import SparkSession
from pyspark.errors import AnalysisException

spark = SparkSession.builder.getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", 2)
spark.udf.register("twice", lambda n: n * 2, "long")
numbers = spark.range(12).selectExpr("id % 3 AS rest").groupBy("rest").count().cache()
numbers.createOrReplaceTempView("mine")
numbers.createGlobalTempView("ours")
print(numbers.count())

other = spark.newSession()
print(other == spark, other.range(1).sparkSession == other, other.conf.get("spark.sql.shuffle.partitions"))
print([other.catalog.tableExists(name) for name in ("mine", "global_temp.ours")])
other.sql("SELECT * FROM global_temp.ours").show()
for query in ("SELECT * FROM mine", "SELECT twice(1)"):
    try:
        other.sql(query)
    except AnalysisException as error:
        print(error.getCondition())

other.sql("SET spark.sql.shuffle.partitions=3")
other.read.text("data/humpty.txt").createOrReplaceTempView("mine")
for session in (spark, other):
    print(session.table("mine").columns, session.range(9).repartition("id").rdd.getNumPartitions())
other.catalog.dropGlobalTempView("ours")
print(spark.catalog.tableExists("global_temp.ours"))
