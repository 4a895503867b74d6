# Making and filling tables in SQL.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("sql").getOrCreate()
spark.sql("""CREATE OR REPLACE TEMPORARY VIEW staff
             USING csv OPTIONS (path 'data/fr_staff.csv', header 'true', inferSchema 'true')""")
spark.sql("SELECT * FROM staff LIMIT 3").show()
spark.sql("""CREATE OR REPLACE TEMP VIEW seniors AS
             SELECT name, dept, floor(datediff(DATE '2024-01-01', hired) / 365) AS years FROM staff WHERE hired < '2020-01-01'""")
spark.sql("SELECT * FROM seniors ORDER BY years DESC").show()
print([t.name for t in spark.catalog.listTables()])
print([c.name for c in spark.catalog.listColumns("seniors")])
spark.sql("SELECT DISTINCT upper(substr(dept, 1, 3)) code FROM staff WHERE dept IS NOT NULL ORDER BY 1").show()
spark.sql("""SELECT dept, count(*) n, percentile_approx(salary, 0.5) med, max(salary) - min(salary) spread
             FROM staff GROUP BY dept WITH ROLLUP ORDER BY dept NULLS LAST, n""").show()
spark.sql("SELECT name || ' (' || ifnull(dept, '?') || ')' AS label FROM staff WHERE id > :n", args={"n": 7}).show()
spark.sql("""SELECT name, salary - (SELECT round(avg(salary)) FROM staff) AS diff
             FROM staff WHERE name NOT LIKE '%a%' ORDER BY abs(diff) DESC""").show()
spark.catalog.dropTempView("seniors")
print(spark.catalog.tableExists("seniors"))
spark.stop()
