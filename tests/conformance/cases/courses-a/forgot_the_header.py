# Averages house prices per town, but forgets that the file has a header line.
# fails: ValueError
from pyspark import SparkConf, SparkContext

conf = SparkConf().setAppName("HousePrices")
sc = SparkContext(conf=conf)


def parse(line):
    fields = line.split(",")
    return fields[1].strip(), float(fields[4])


lines = sc.textFile("data/co_houses.csv")
print("Lines:", lines.count())
print("Sample:", lines.take(2))

prices = lines.map(parse)
averages = prices.groupByKey().mapValues(lambda v: sum(v) / len(v))
print("Pipeline built, nothing has run yet")

for town, price in averages.collect():
    print(town, round(price))
