from pyspark import TaskContext
from pyspark.sql import SparkSession
spark = SparkSession.builder.master("local[2,2]").appName("Mixed").getOrCreate()
sc = spark.sparkContext
def shaky(n):
    task = TaskContext.get()
    if task.partitionId() == 1 and task.attemptNumber() == 0:
        raise ValueError("first try")
    return (n % 2, n)
print(sc.parallelize(range(8), 2).map(shaky).reduceByKey(lambda a, b: a + b).collect())
words = spark.read.text("data/humpty.txt").selectExpr("explode(split(value, ' ')) as word")
words.groupBy("word").count().orderBy("count").show(3)
a = spark.range(10).cache()
print(a.join(spark.range(5), "id").count())
try:
    sc.parallelize([0], 1).map(lambda n: 1 / n).collect()
except Exception:
    print("caught")
