# A naive Bayes classifier for short product reviews.
import math
import re
from collections import defaultdict
from pyspark import SparkContext, StorageLevel

WORD = re.compile(r"[a-z]+")


class NaiveBayes(object):
    """Word counts per label, with add-one smoothing."""

    def __init__(self, alpha=1.0):
        self.alpha = alpha
        self.counts = defaultdict(dict)

    @staticmethod
    def tokens(text):
        return WORD.findall(text.lower())

    def fit(self, reviews):
        self.documents = reviews.countByKey()
        words = reviews.flatMapValues(NaiveBayes.tokens)
        self.vocabulary = words.values().distinct().count()
        for (label, word), n in words.map(lambda lw: (lw, 1)).reduceByKey(lambda a, b: a + b).collect():
            self.counts[label][word] = n
        return self

    def score(self, label, text):
        seen = self.counts[label]
        total = sum(seen.values()) + self.alpha * self.vocabulary
        prior = math.log(self.documents[label] / sum(self.documents.values()))
        return prior + sum(math.log((seen.get(w, 0) + self.alpha) / total) for w in self.tokens(text))

    def predict(self, text):
        return max(sorted(self.counts), key=lambda label: self.score(label, text))


sc = SparkContext(appName="NaiveBayes")
reviews = sc.textFile("data/co_reviews.tsv").map(lambda l: tuple(l.split("\t", 1)))
reviews.persist(StorageLevel.MEMORY_ONLY)
model = NaiveBayes().fit(reviews)
print("vocabulary size:", model.vocabulary)

unseen = sc.parallelize(["Quiet and lovely", "The lid broke", "good but slow and noisy"], 2)
for text, label, score in unseen.map(lambda t: (t, model.predict(t), model.score("pos", t))).collect():
    print(f'{label}  {score:8.3f}  "{text}"')
print("training accuracy:", reviews.map(lambda r: model.predict(r[1]) == r[0]).mean())
