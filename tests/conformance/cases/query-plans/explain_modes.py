# The other modes of explain.
# jobs: ignore
import contextlib
import io
import re
from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", schema="id int, name string, dept string, salary int, hired date", header=True)
depts = spark.read.csv("data/fr_depts.csv", schema="dept string, city string, budget long", header=True)
pets = spark.createDataFrame([(1, "cat", 2.5), (2, "dog", 9.0)], ["owner", "kind", "kg"])
staff.createOrReplaceTempView("staff")
depts.createOrReplaceTempView("depts")


def plan(df, mode="simple"):
    """Prints a plan without what differs between runs: ids and folders."""
    text = io.StringIO()
    with contextlib.redirect_stdout(text):
        df.explain(mode)
    lines = re.sub(r"(#|plan_id=|RDD\[)\d+", r"\1", text.getvalue())
    lines = re.sub(r"(?m)(Filters: )\[(?:(?!Filters: ).){80,}?(, Format|, ReadSchema)", r"\1...\2", lines)
    print(re.sub(r"(file:)[^\]]*|(ToPythonRDD at )[^,]*", r"\1\2", lines))


totals = staff.filter(F.col("salary") > 10).groupBy("dept").agg(F.sum("salary").alias("total")).orderBy(F.desc("total"))
joined = staff.join(depts, "dept").filter(F.col("city") == "Leeds").select("name", "city")
query = spark.sql("SELECT dept, count(*) AS n FROM staff WHERE id > 1 GROUP BY dept ORDER BY n DESC LIMIT 2")
ranked = pets.withColumn("r", F.rank().over(Window.partitionBy("kind").orderBy("kg")))
words = spark.read.text("data/humpty.txt").select(F.explode(F.split("value", " ")).alias("word")).groupBy("word").count()
for df in (totals, joined, query, ranked, words):
    plan(df, "extended")
    plan(df, "formatted")
for df in (pets, pets.withColumn("g", F.col("kg") * 1000), pets.select(pets.kind, (F.col("kg") + 1).alias("more")),
           pets.where("kg > 1 AND kind = 'cat'"), pets.filter(pets.kg > 1).filter(F.col("kind") != "x"),
           pets.select("kind").distinct().limit(1), pets.drop("kg").withColumnRenamed("kind", "k").repartition(2),
           pets.groupBy("kind").avg("kg"), staff.join(F.broadcast(pets), staff.id == pets.owner, "left"),
           staff.join(depts, "dept"), pets.union(pets).coalesce(1),
           spark.sql("SELECT s.name, d.city FROM staff s JOIN depts d ON s.dept = d.dept WHERE s.salary + 1 > 2 * 3"),
           spark.sql("SELECT dept, max(salary) FROM staff GROUP BY dept HAVING count(*) > 1"),
           spark.sql("SELECT DISTINCT dept FROM (SELECT * FROM staff WHERE salary > 9) rich")):
    plan(df, "extended")
for df in (spark.range(5).repartition(2).limit(2), staff.join(pets.hint("merge"), staff.id == pets.owner),
           pets.union(pets).coalesce(1), pets.join(pets, "owner"), spark.sql("SELECT * FROM VALUES (1) AS t(n)"),
           pets.groupBy("kind").agg(F.avg("kg"), F.max("kind")), pets.groupBy("kind").agg(F.collect_set("kg")),
           pets.withColumn("loud", F.udf(str.upper)("kind")), pets.rollup("kind").count().sample(0.5, 1),
           spark.sql("SELECT name FROM staff WHERE salary > (SELECT min(budget) FROM depts)"),
           staff.crossJoin(depts), depts.cache().filter("budget > 3")):
    plan(df, "formatted")
depts.unpersist()
plan(totals, "cost")
plan(joined, "cost")
plan(spark.range(100).join(pets, F.col("id") == pets.owner).limit(5), "cost")
print(re.sub(r"#\d+", "#", spark.sql("EXPLAIN SELECT id FROM range(3) WHERE id > 1").first()[0]))
