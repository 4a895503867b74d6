# records: yes
# Which jobs, stages and shuffles a range of queries need, and the order in which their rows come.
from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
sales = spark.read.schema("receipt long, shop_id int, product string, qty int").csv("data/df_sales")
shops = spark.read.schema("shop_id int, town string, region string").csv("data/df_shops.csv", header=True)
sales.createOrReplaceTempView("sales")
shops.createOrReplaceTempView("shops")


def look(frame):
    print(frame.columns, [tuple(row) for row in frame.collect()])


look(sales.groupBy("shop_id").agg(F.countDistinct("product"), F.sum("qty"), F.stddev("qty")))
look(sales.groupBy("shop_id").agg(F.countDistinct("product"), F.countDistinct("qty"), F.avg("qty")))
look(sales.groupBy("shop_id").agg(F.collect_set("product"), F.collect_set("qty"), F.median("qty"),
                                  F.percentile_approx("qty", [0.25, 0.5]), F.corr("qty", "receipt"), F.max_by("product", "qty")))
look(sales.dropDuplicates(["product"]))
look(sales.groupBy("shop_id").pivot("product", ["rug", "mug"]).sum("qty"))
look(sales.filter("qty > 9").rollup("shop_id", "product").agg(F.count("*"), F.grouping_id()))
look(sales.select("receipt").repartition(3).withColumn("part", F.spark_partition_id()))
look(sales.sample(0.3, 5).select("receipt", F.monotonically_increasing_id()))
look(sales.orderBy("shop_id").select("receipt"))
look(sales.orderBy("qty").groupBy().count())
look(spark.sql("SELECT stack(2, shop_id, town, 0) FROM shops"))
look(sales.agg(F.approx_count_distinct("receipt"), F.approx_count_distinct("product")))
look(sales.orderBy("receipt").limit(5).filter("qty > 3"))
best = Window.partitionBy("shop_id").orderBy(F.desc("qty"))
look(sales.withColumn("place", F.rank().over(best)).filter("place <= 1"))
look(sales.filter("qty > 9").select(F.sum("qty").over(Window.orderBy("qty").rangeBetween(-1, 0)), F.lag("qty").over(best), F.ntile(2).over(best)))
look(shops.join(F.broadcast(sales.filter("qty > 9")), "shop_id"))
look(sales.filter("qty > 10").join(shops, "shop_id", "full"))
look(sales.select("shop_id").intersect(shops.select("shop_id")))
look(sales.agg(F.max("qty")).union(sales.agg(F.min("qty"))))
look(spark.range(6).orderBy("id").groupBy("id").count())
look(spark.sql("SELECT receipt FROM sales WHERE qty > (SELECT max(qty) - 1 FROM sales)"))
look(spark.sql("SELECT town FROM shops WHERE shop_id IN (SELECT shop_id FROM sales WHERE qty > 10)"))
look(spark.sql("SELECT town, (SELECT count(*) FROM sales s WHERE s.shop_id = p.shop_id AND qty > 10) FROM shops p"))
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
totals = sales.groupBy("shop_id").agg(F.sum("qty").alias("sold"))
look(totals.join(shops, "shop_id").filter("shop_id > 2"))
look(totals.alias("a").join(totals.alias("b"), "shop_id"))
look(totals)
look(totals)
sales.join(shops, "shop_id", "left").show(3)
try:
    a, b = shops.alias("a"), shops.alias("b")
    a.join(b, a.town < b.town)
except Exception as error:
    print(type(error).__name__)
