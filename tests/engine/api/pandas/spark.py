import datetime
import pandas as pd
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").getOrCreate()
rows = [("cod", 3, 7, 1.5, True, datetime.date(2024, 5, 1)), (None, 12, None, None, False, None)]
table = spark.createDataFrame(rows, "fish string, n int, crates long, kilos double, fresh boolean, day date").toPandas()
print(table)
print(table.dtypes)
print(table["n"])
back = spark.createDataFrame(pd.DataFrame({"word": ["fog", "net"], "n": [3, 5], "share": [0.5, 1]}))
back.printSchema()
back.show()
print(back.limit(0).toPandas())
spark.createDataFrame(pd.DataFrame([("fog", 3)]), ["word", "n"]).show()
spark.createDataFrame(pd.DataFrame([("fog", 3)])).show()
spark.createDataFrame(pd.DataFrame([("fog", 3)]), "word string, n int").printSchema()
spark.createDataFrame(pd.DataFrame({"word": ["fog", None], "n": [1, None]})).show()
print(pd.DataFrame(back.collect()))
print(pd.DataFrame(back.collect(), columns=back.columns))
