# Trains logistic regression by gradient descent with plain lists.
import math
import random
from collections import namedtuple
from pyspark import SparkContext

Point = namedtuple("Point", "label features")
ITERATIONS = 10
RATE = 0.4


def read_point(line):
    label, hours, sleep = (float(x) for x in line.split(","))
    return Point(label, [1.0, hours - 5, sleep - 6.5])


def predict(w, x):
    return 1 / (1 + math.exp(-sum(wi * xi for wi, xi in zip(w, x))))


def add_vectors(a, b):
    return [x + y for x, y in zip(a, b)]


sc = SparkContext(appName="LogisticGD")
train, test = sc.textFile("data/co_exam.csv").map(read_point).randomSplit([0.7, 0.3], seed=42)
train.cache()
n = train.count()
print("train/test:", n, "/", test.count())

random.seed(1)
w = [random.uniform(-0.1, 0.1) for _ in range(3)]
for i in range(ITERATIONS):
    shared = sc.broadcast(w)
    gradient = train.map(lambda p: [(predict(shared.value, p.features) - p.label) * x for x in p.features]) \
                    .treeReduce(add_vectors)
    w = [wi - RATE * g / n for wi, g in zip(w, gradient)]
    if (i + 1) % 5 == 0:
        print("After", i + 1, "iterations:", [round(x, 4) for x in w])

confusion = test.map(lambda p: (int(p.label), int(predict(w, p.features) >= 0.5))).countByValue()
tp, fp, fn = confusion[1, 1], confusion[0, 1], confusion[1, 0]
print(f"{tp=} {fp=} {fn=}")
print("precision {:.1%}, recall {:.1%}".format(tp / (tp + fp), tp / (tp + fn)))
