from pyspark.sql import SparkSession
from pyspark.sql.functions import col, lit, concat_ws, upper, length

spark = SparkSession.builder.master("local[2]").appName("First DataFrame").getOrCreate()
spark.sparkContext.setLogLevel("ERROR")

data = [("Ada", "", "Moss", "1991-04-01", "F", 3000), ("Bram", "J", "Nye", "2000-05-19", "M", 4000),
        ("Cleo", "", "Orr", "1978-09-05", "F", 4000), ("Dan", "K", "Pike", "1967-12-01", "M", -1)]
columns = ["firstname", "middlename", "lastname", "dob", "gender", "salary"]
df = spark.createDataFrame(data=data, schema=columns)
print(df)
print(df.schema.names)
print(df.schema["salary"].dataType)
print(df.take(2))

df.select(df.columns[:3]).show(3)
df2 = df.withColumn("salary", col("salary").cast("Integer")).withColumn("country", lit("NZ"))
df2 = df2.withColumn("full", concat_ws(" ", "firstname", upper("lastname"))).withColumn("len", length("full"))
df2.drop("middlename").show(truncate=False)

df.filter(df.salary.between(3000, 3999) | df.lastname.endswith("e")).select("firstname").show()
df.sort(df.salary.desc(), df.firstname.asc()).limit(2).show()
df.toDF(*[c.upper() for c in df.columns]).printSchema()
print(df.select("firstname").rdd.flatMap(lambda x: x).collect())
spark.stop()
