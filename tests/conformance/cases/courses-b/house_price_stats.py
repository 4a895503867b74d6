# Summary statistics, a histogram and outliers of house prices.
from pyspark.sql import SparkSession

spark = (SparkSession.builder
         .appName("House prices")
         .master("local[3]")
         .getOrCreate())
sc = spark.sparkContext

lines = sc.textFile("data/co_houses.csv")
columns = lines.first().split(",")
houses = lines.filter(lambda l: l[0].isdigit()).map(lambda l: dict(zip(columns, map(str.strip, l.split(",")))))
prices = houses.map(lambda h: int(h["price"]) / 1000).cache()

stats = prices.stats()
print(stats)
print("stdev {:.2f}, sample stdev {:.2f}, variance {:.1f}".format(stats.stdev(), prices.sampleStdev(), prices.variance()))

edges, counts = prices.histogram(4)
for low, high, n in zip(edges, edges[1:], counts):
    print(f"{low:6.1f} - {high:6.1f} {'=' * n}")
print(prices.histogram([0, 150, 250, 1000]))

mean, sd = stats.mean(), stats.stdev()
print("unusual:", prices.filter(lambda p: abs(p - mean) > 1.5 * sd).collect())

ranked = prices.sortBy(lambda p: p).zipWithIndex().map(lambda x: (x[1], x[0]))
half, odd = divmod(stats.count(), 2)
median = ranked.lookup(half)[0] if odd else (ranked.lookup(half - 1)[0] + ranked.lookup(half)[0]) / 2
print("median:", median)
