# Draws a text histogram of how often each star rating was given.
from pyspark import SparkConf, SparkContext
import collections

conf = SparkConf().setMaster("local[*]").setAppName("StarHistogram")
sc = SparkContext(conf = conf)

lines = sc.textFile("data/co_ratings.tsv")
stars = lines.map(lambda x: x.split()[2])
result = stars.countByValue()

total = sum(result.values())
ordered = collections.OrderedDict(sorted(result.items()))

print("stars count  share")
print("-" * 40)
for key, value in ordered.items():
    print("%5s %5i %5.1f%% %s" % (key, value, 100.0 * value / total, "#" * (value // 2)))
print("-" * 40)

most_common = max(result, key=result.get)
print("Most common rating:", most_common)
print("Mean rating:", round(stars.map(int).mean(), 3))
print(result)
