# Friends of friends, by self-joins.
# Spark starts the last two broadcasts at once, and which job runs their shared stage is a race.
# jobs: vary
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("friends").getOrCreate()
spark.conf.set("spark.sql.shuffle.partitions", 2)
pairs = spark.createDataFrame([("a", "b"), ("a", "c"), ("b", "c"), ("c", "d"), ("d", "e")], ["src", "dst"])
edges = pairs.union(pairs.select(F.col("dst").alias("src"), F.col("src").alias("dst"))).cache()
edges.groupBy("src").agg(F.count("dst").alias("degree")).orderBy(F.desc("degree"), "src").show()

one, two = edges.alias("one"), edges.alias("two")
candidates = (one.join(two, F.col("one.dst") == F.col("two.src"))
              .where(F.col("one.src") != F.col("two.dst"))
              .select(F.col("one.src").alias("src"), F.col("two.dst").alias("dst")))
suggestions = candidates.join(edges, ["src", "dst"], "left_anti").groupBy("src", "dst").count()
suggestions.orderBy("src", "dst").show()

lists = edges.groupBy("src").agg(F.sort_array(F.collect_list("dst")).alias("friends"))
left = lists.toDF("src", "mine")
right = lists.toDF("dst", "theirs")
pairs.join(left, "src").join(right, "dst").select("src", "dst", F.array_intersect("mine", "theirs").alias("common")) \
    .orderBy("src", "dst").show()
spark.stop()
