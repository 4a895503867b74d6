# Page-to-page transitions and a shopping funnel from click data.
from collections import OrderedDict, defaultdict
import datetime as dt
import pyspark

STEPS = ["home", "search", "product", "cart", "checkout"]

sc = pyspark.SparkContext(conf=pyspark.SparkConf().setAppName("funnel"))


def parse(line):
    user, stamp, page = line.strip().split(",")
    return user, (dt.datetime.fromisoformat(stamp), page)


def transitions(visits):
    for (t1, a), (t2, b) in zip(visits, visits[1:]):
        if (t2 - t1).seconds < 30 * 60:
            yield a, b


def furthest_step(visits):
    pages = iter(page for _, page in visits)
    reached = 0
    for step in STEPS:
        if step not in pages:
            break
        reached += 1
    return reached


journeys = sc.textFile("data/co_clicks.csv").map(parse).groupByKey(2).mapValues(sorted).cache()

matrix = defaultdict(lambda: defaultdict(int))
for (a, b), n in journeys.values().flatMap(transitions).countByValue().items():
    matrix[a][b] += n

print(" " * 9 + "".join(s[:5].rjust(6) for s in STEPS))
for a in STEPS:
    print(a.ljust(9) + "".join("%6s" % (matrix[a][b] or ".") for b in STEPS))

depths = journeys.mapValues(furthest_step).values().collect()
funnel = OrderedDict((step, sum(d > i for d in depths)) for i, step in enumerate(STEPS))
print(funnel)
