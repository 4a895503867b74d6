# Ranks documents against a query by TF-IDF and cosine similarity.
import math
import re
from collections import Counter
from pyspark import SparkContext

NAMES = ["bees", "bread", "rivers", "trains"]

sc = SparkContext(appName="tfidf")
stop = sc.broadcast(frozenset(sc.textFile("data/co_stopwords.txt").collect()))


def tokenize(text):
    return [t for t in re.split(r"\W+", text.lower()) if t and t not in stop.value]


def norm(vector):
    return math.sqrt(sum(v * v for v in vector.values()))


parts = [sc.textFile(f"data/co_docs/co_{n}.txt", 1).map(lambda line, n=n: (n, line)) for n in NAMES]
docs = sc.union(parts).mapValues(tokenize).reduceByKey(lambda a, b: a + b).cache()
N = docs.count()

idf = docs.flatMap(lambda d: set(d[1])).map(lambda t: (t, 1)).reduceByKey(lambda a, b: a + b) \
          .mapValues(lambda df: math.log10(N / df)).collectAsMap()


def weights(tokens):
    return {t: n / len(tokens) * idf.get(t, 0.0) for t, n in Counter(tokens).items()}


vectors = docs.mapValues(weights)
for name, vector in vectors.sortByKey().collect():
    print(name, [(t, round(w, 4)) for t, w in sorted(vector.items(), key=lambda x: (-x[1], x[0]))[:3]])

query = weights(tokenize("Flour and honey in the morning"))
scores = vectors.mapValues(lambda v: sum(v[t] * query[t] for t in sorted(v.keys() & query.keys())) / (norm(v) * norm(query)))
for name, score in scores.top(3, key=lambda x: x[1]):
    print("%-8s %.4f" % (name, score))
