# Classic interview questions.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.getOrCreate()
staff = spark.read.csv("data/fr_staff.csv", header=True, inferSchema=True)
staff.createOrReplaceTempView("emp")
spark.sql("SELECT MAX(salary) AS second FROM emp WHERE salary < (SELECT MAX(salary) FROM emp)").show()
spark.sql("SELECT salary, COUNT(*) c FROM emp GROUP BY salary HAVING c > 1").show()
spark.sql("SELECT DISTINCT salary FROM emp ORDER BY salary DESC LIMIT 1 OFFSET 2").show()
spark.sql("SELECT e.name, (SELECT COUNT(*) FROM emp r WHERE r.manager = e.id) AS reports FROM emp e ORDER BY reports DESC, name LIMIT 3").show()
spark.sql("SELECT name FROM emp a WHERE EXISTS (SELECT * FROM emp b WHERE b.salary = a.salary AND b.id <> a.id) ORDER BY name").show()
