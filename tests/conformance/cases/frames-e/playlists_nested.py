from pyspark.sql import SparkSession
from pyspark.sql.functions import col, explode, explode_outer, size, array_contains, collect_list, sort_array, concat_ws

spark = SparkSession.builder.appName("Playlists").getOrCreate()
lists = spark.read.json("data/frames-e/playlists.json")
lists.printSchema()
lists.show(truncate=False)

lists.select("user.name", "user.country", size("tracks").alias("n_tracks"),
             array_contains("tags", "rock").alias("likes_rock")).show()

tracks = lists.select(col("user.name").alias("listener"), explode("tracks").alias("track"))
tracks = tracks.select("listener", "track.*")
tracks.show()

tracks.groupBy("title").agg(concat_ws(", ", sort_array(collect_list("listener"))).alias("listeners")) \
    .orderBy("title").show()

# explode_outer keeps the user who has no tags
lists.select(col("user")["name"].alias("name"), explode_outer("tags").alias("tag")).show()

minutes = tracks.groupBy("listener").sum("seconds").withColumn("minutes", col("sum(seconds)") / 60)
for row in minutes.orderBy("listener").collect():
    print(row.asDict())
spark.stop()
