// What a sort and a join cost on generated rows.
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
val sales = spark.range(1, 901, 1, 3).select(
  $"id", ($"id" * 37 % 101).as("amount"), concat(lit("shop"), ($"id" % 5).cast("string")).as("shop"))
val shops = (0 until 5).map(n => (s"shop$n", if (n % 2 == 0) "east" else "west")).toDF("shop", "side")

val sorted = sales.orderBy($"amount".desc, $"id")
println(sorted.rdd.mapPartitions(rows => Iterator(rows.size)).collect().mkString(" "))
sorted.show(3)

val joined = sales.join(shops, "shop")
joined.groupBy("side").agg(sum("amount").as("total"), countDistinct("shop").as("shops")).show()
joined.limit(4).groupBy("side").count().show()
joined.show(2)

val byShop = sales.repartition($"shop")
byShop.withColumn("p", spark_partition_id()).groupBy("p").agg(collect_set("shop").as("shops")).orderBy("p")
  .select($"p", sort_array($"shops")).show(false)
sales.repartition(2).show(2)
println(sales.dropDuplicates("amount").count())
sales.cube($"shop").agg(grouping_id(), max("amount")).orderBy($"shop".asc_nulls_last).show()
