from pyspark.sql import SparkSession
from pyspark.sql import Row

spark = SparkSession.builder.appName("SQL homework").getOrCreate()
customers = [Row(cid=1, name="Iris", city="Leeds"), Row(cid=2, name="Jon", city="York"),
             Row(cid=3, name="Kemi", city="Leeds"), Row(cid=4, name="Lars", city="Hull")]
orders = [Row(oid=1, cid=1, amount=40.0), Row(oid=2, cid=1, amount=15.5), Row(oid=3, cid=2, amount=99.0),
          Row(oid=4, cid=3, amount=12.25), Row(oid=5, cid=2, amount=31.0)]
spark.createDataFrame(customers).createOrReplaceTempView("customers")
spark.createDataFrame(orders).createOrReplaceTempView("orders")

queries = {
    "Spend of every customer": """
        SELECT c.name, COUNT(o.oid) AS orders, COALESCE(SUM(o.amount), 0) AS spent
        FROM customers c LEFT JOIN orders o ON c.cid = o.cid
        GROUP BY c.name ORDER BY spent DESC""",
    "Never ordered": """
        SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.cid = c.cid)""",
    "Placed a large order": """
        SELECT name, city FROM customers WHERE cid IN (SELECT cid FROM orders WHERE amount > 35) ORDER BY name""",
    "Best city": """
        WITH city_totals AS (
            SELECT city, SUM(amount) AS total FROM orders JOIN customers USING (cid) GROUP BY city)
        SELECT * FROM city_totals ORDER BY total DESC LIMIT 1""",
    "Extremes": """
        SELECT 'smallest' AS kind, MIN(amount) AS amount FROM orders
        UNION ALL
        SELECT 'largest', MAX(amount) FROM orders""",
}
for title, query in queries.items():
    print(title)
    spark.sql(query).show()
spark.stop()
