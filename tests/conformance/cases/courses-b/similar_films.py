# Item-based collaborative filtering: cosine similarity between films rated by the same users.
import sys
from math import sqrt
from pyspark import SparkConf, SparkContext


def keep_ordered(joined):
    _, ((film1, _r1), (film2, _r2)) = joined
    return film1 < film2


def by_film_pair(joined):
    first, second = joined[1]
    return (first[0], second[0]), (first[1], second[1])


def cosine(pairs):
    xx = yy = xy = 0
    n = 0
    for x, y in pairs:
        xx += x * x
        yy += y * y
        xy += x * y
        n += 1
    denominator = sqrt(xx) * sqrt(yy)
    return (xy / float(denominator) if denominator else 0, n)


sc = SparkContext(conf=SparkConf().setAppName("SimilarFilms"))
titles = dict((int(l.split("|")[0]), l.split("|")[1]) for l in open("data/co_films.txt"))

ratings = sc.textFile("data/co_ratings.tsv").map(str.split).map(lambda l: (int(l[0]), (int(l[1]), float(l[2]))))
similarities = ratings.join(ratings).filter(keep_ordered).map(by_film_pair).groupByKey().mapValues(cosine).cache()

try:
    wanted = int(sys.argv[1])
except (IndexError, ValueError):
    wanted = 3

results = similarities.filter(lambda p: wanted in p[0] and p[1][0] > 0.9 and p[1][1] >= 3) \
    .map(lambda p: (p[1], p[0])).sortByKey(ascending=False).take(5)

print("Films like " + titles[wanted])
for (score, strength), pair in results:
    other = pair[1] if pair[0] == wanted else pair[0]
    print(titles[other] + "\tscore: " + str(score) + "\tstrength: " + str(strength))
