# Builds an inverted index of a folder of documents and runs AND queries on it.
import os.path
import string
from functools import reduce
from pyspark import SparkContext

sc = SparkContext(appName="DocumentIndex")
table = str.maketrans("", "", string.punctuation)


def postings(pair):
    path, text = pair
    name = os.path.splitext(os.path.basename(path))[0].replace("co_", "")
    for word in text.lower().translate(table).split():
        yield (word, name), 1


index = (sc.wholeTextFiles("data/co_docs", 1)
         .flatMap(postings)
         .reduceByKey(lambda a, b: a + b)
         .map(lambda x: (x[0][0], (x[0][1], x[1])))
         .groupByKey()
         .mapValues(sorted)
         .cache())

for word, docs in index.filter(lambda kv: len(kv[1]) >= 3).sortByKey().collect():
    print(f"{word:<10}" + " ".join(f"{d}:{n}" for d, n in docs))

lookup = index.collectAsMap()
for query in ["water salt", "winter garden", "honey train", "volcano"]:
    sets = [{d for d, _ in lookup.get(term, [])} for term in query.split()]
    found = reduce(lambda a, b: a & b, sets)
    print(f"{query!r} -> {sorted(found) or 'no match'}")
