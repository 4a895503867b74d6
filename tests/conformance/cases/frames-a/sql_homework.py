# Homework: ten questions in SQL.
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("homework").getOrCreate()
spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True).createOrReplaceTempView("staff")
spark.read.csv("data/fr_depts.csv", header=True, inferSchema=True).createOrReplaceTempView("depts")

questions = [
    "SELECT dept, COUNT(*), ROUND(AVG(salary), 1) FROM staff GROUP BY dept HAVING COUNT(*) > 1 ORDER BY 2 DESC, 1",
    "SELECT name, salary FROM staff WHERE salary > (SELECT AVG(salary) FROM staff) ORDER BY salary DESC, name",
    "SELECT e.name, m.name AS boss FROM staff e LEFT JOIN staff m ON e.manager = m.id ORDER BY e.id",
    "SELECT dept FROM depts d WHERE NOT EXISTS (SELECT 1 FROM staff s WHERE s.dept = d.dept)",
    "SELECT name FROM staff s WHERE salary = (SELECT MAX(salary) FROM staff WHERE dept = s.dept) ORDER BY name",
    """SELECT CASE WHEN salary < 50000 THEN 'low' WHEN salary < 75000 THEN 'middle' ELSE 'high' END AS band,
              COUNT(*) AS people FROM staff GROUP BY band ORDER BY people DESC, band""",
    """WITH cost AS (SELECT dept, SUM(salary + COALESCE(bonus, 0)) AS total FROM staff GROUP BY dept)
       SELECT d.dept, city, budget - total AS spare FROM depts d JOIN cost c ON d.dept = c.dept ORDER BY spare""",
    "SELECT dept FROM staff WHERE dept IS NOT NULL UNION SELECT dept FROM depts ORDER BY dept",
    "SELECT name, salary * 1.05 AS raised FROM staff WHERE YEAR(hired) BETWEEN 2019 AND 2020",
    "SELECT name FROM staff WHERE dept IN (SELECT dept FROM depts WHERE city = 'Leeds') ORDER BY name LIMIT 3",
]
for number, query in enumerate(questions, 1):
    print(f"Q{number}")
    spark.sql(query).show()
spark.stop()
