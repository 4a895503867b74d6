# Reading what Spark will do with a query.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
import io
import re
from contextlib import redirect_stdout

spark = SparkSession.builder.appName("plans").getOrCreate()
orders = spark.createDataFrame([(1, "tea", 3), (2, "jam", 1), (1, "jam", 5)], ["customer", "item", "qty"])
people = spark.createDataFrame([(1, "Mina"), (2, "Otto")], ["id", "name"])


def show_plan(df, **how):
    with redirect_stdout(io.StringIO()) as text:
        df.explain(**how)
    print(re.sub(r"#\d+|plan_id=\d+|RDD\[\d+\]", "", text.getvalue()))


late = orders.join(people, orders.customer == people.id).filter(F.col("qty") > 2).select("name", "item")
show_plan(late)
show_plan(orders.groupBy("item").agg(F.sum("qty").alias("sold")).orderBy(F.desc("sold")).limit(1))
show_plan(orders.withColumn("double", orders.qty * 2).where(F.col("item") == "tea"), extended=True)
show_plan(orders.select("item").distinct(), mode="formatted")
late.sort("item").show()
spark.stop()
