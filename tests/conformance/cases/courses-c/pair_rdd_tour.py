# Cheat sheet of the pair RDD operations, each with its result.
from operator import add
from pyspark.context import SparkContext

sc = SparkContext.getOrCreate()
x = sc.parallelize([("tea", 2), ("jam", 5), ("tea", 7), ("egg", 1), ("jam", 3), ("tea", 4)], 3)
y = sc.parallelize({"tea": "hot", "ice": "cold"}.items(), 2)

examples = [
    ("keys", x.keys()),
    ("mapValues", x.mapValues(lambda v: v / 2)),
    ("flatMapValues", y.flatMapValues(list)),
    ("reduceByKey", x.reduceByKey(add)),
    ("foldByKey", x.foldByKey(10, add)),
    ("groupByKey", x.groupByKey().mapValues(tuple)),
    ("combineByKey", x.combineByKey(str, lambda s, v: f"{s}+{v}", lambda s, t: f"({s})({t})")),
    ("sortByKey", x.sortByKey(True, 2, keyfunc=lambda k: k[::-1])),
    ("subtractByKey", x.subtractByKey(y)),
    ("sampleByKey", x.sampleByKey(False, {"tea": 0.5, "jam": 1.0, "egg": 0.0}, 5)),
    ("groupWith", x.groupWith(y, y).mapValues(lambda groups: [list(g) for g in groups])),
]

for name, rdd in examples:
    print(f"{name + ':':15}{rdd.collect()}")

print("countByKey:   ", x.countByKey())
print("collectAsMap: ", x.collectAsMap())
print("lookup:       ", x.lookup("jam"), x.lookup("oil"))
print("items:        ", x.countByValue().items())
