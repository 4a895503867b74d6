# Shows the most rated and best rated films, looking titles up in a broadcast dictionary.
import codecs
from pyspark import SparkConf, SparkContext


def load_titles():
    titles = {}
    with codecs.open("data/co_titles_latin1.txt", "r", encoding="ISO-8859-1", errors="ignore") as f:
        for line in f:
            fields = line.rstrip("\n").split("|")
            titles[int(fields[0])] = fields[1]
    return titles


conf = SparkConf().setMaster("local").setAppName("MostRated")
sc = SparkContext(conf=conf)
names = sc.broadcast(load_titles())

ratings = sc.textFile("data/co_ratings.tsv").map(lambda l: l.split("\t")).map(lambda f: (int(f[1]), float(f[2])))
totals = ratings.aggregateByKey((0.0, 0),
                                lambda acc, r: (acc[0] + r, acc[1] + 1),
                                lambda a, b: (a[0] + b[0], a[1] + b[1]))

print("Most rated")
for title, n in totals.map(lambda x: (names.value[x[0]], x[1][1])).sortBy(lambda x: x[1], ascending=False).take(5):
    print("  %-28s%3d" % (title, n))

print("Best rated (at least 8 ratings)")
best = totals.filter(lambda x: x[1][1] >= 8).mapValues(lambda t: t[0] / t[1]).top(4, key=lambda x: x[1])
for film, mean in best:
    print("  %-28s%.2f" % (names.value[film].upper(), mean))
names.unpersist()
