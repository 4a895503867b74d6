# Finds users with similar tastes by MinHash and banding, then checks their Jaccard similarity.
import itertools as it
import random
from pyspark import SparkContext

HASHES, BANDS, PRIME = 12, 4, 101
ROWS = HASHES // BANDS

random.seed(553)
params = list(zip(random.sample(range(1, PRIME), HASHES), [random.randint(0, PRIME - 1) for _ in range(HASHES)]))


def signature(films):
    return [min((a * f + b) % PRIME for f in films) for a, b in params]


def bands(entry):
    user, sig = entry
    return [((i, tuple(sig[i * ROWS:(i + 1) * ROWS])), user) for i in range(BANDS)]


def jaccard(a, b):
    return len(a & b) / len(a | b)


sc = SparkContext("local[2]", "task1")
seen = sc.textFile("data/co_ratings.tsv").map(lambda l: tuple(map(int, l.split()[:2]))).groupByKey().mapValues(set)
films_of = seen.collectAsMap()

candidates = seen.mapValues(signature).flatMap(bands).groupByKey() \
    .flatMap(lambda bucket: it.combinations(sorted(bucket[1]), 2)).distinct()
similar = candidates.map(lambda p: p + (jaccard(films_of[p[0]], films_of[p[1]]),)).filter(lambda t: t[2] >= 0.6)

with open("similar.csv", "w") as out:
    out.write("user_1, user_2, similarity\n")
    out.writelines(f"{a},{b},{s}\n" for a, b, s in similar.sortBy(lambda t: t[:2]).collect())

print("candidates:", candidates.count())
print("films of user 1:", films_of[1])
with open("similar.csv") as result:
    for line in result:
        print(line.rstrip())
