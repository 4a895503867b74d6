# Suggests the next word from bigram frequencies and writes a sentence with them.
import re
from functools import partial
from operator import itemgetter
from pyspark import SparkContext


def ngrams(tokens, n):
    return zip(*[tokens[i:] for i in range(n)])


sc = SparkContext(appName="Bigrams")
sentences = (sc.textFile("data/co_story.txt")
             .flatMap(lambda line: re.split(r"[.!?;]", line))
             .map(lambda s: re.sub(r"[^a-z'\s]", "", s.lower()).split())
             .filter(lambda tokens: len(tokens) >= 2))

bigrams = sentences.flatMap(partial(ngrams, n=2)).map(lambda b: (b, 1)).reduceByKey(lambda a, b: a + b)
print("Commonest:", [(" ".join(b), n) for b, n in bigrams.takeOrdered(4, lambda x: (-x[1], x[0]))])

followers = bigrams.map(lambda x: (x[0][0], [(x[0][1], x[1])])).reduceByKey(lambda a, b: a + b) \
    .mapValues(lambda options: sorted(sorted(options), key=itemgetter(1), reverse=True)).collectAsMap()

for word in ("the", "fog", "zebra"):
    try:
        total = sum(n for _, n in followers[word])
        print(word, "->", ", ".join("%s (%.2f)" % (w, n / total) for w, n in followers[word][:3]))
    except KeyError as e:
        print("never saw", e)

sentence = ["nobody"]
while len(sentence) < 8 and sentence[-1] in followers:
    fresh = [w for w, _ in followers[sentence[-1]] if w not in sentence]
    if not fresh:
        break
    sentence.append(fresh[0])
print(" ".join(sentence).capitalize() + ".")
