# Sends each sales region to its own partition and totals the partitions.
from pyspark import SparkContext

REGIONS = ["north", "east", "south", "west"]


def region_partitioner(key):
    return REGIONS.index(key)


def describe(index, records):
    records = list(records)
    keys = sorted({k for k, _ in records})
    return [f"partition {index}: {len(records):2d} records, keys {keys}"]


sc = SparkContext(appName="partitioning")
sales = sc.textFile("data/co_sales.csv", 3) \
    .filter(lambda l: not l.startswith("date")) \
    .map(lambda l: l.split(",")) \
    .map(lambda f: (f[1], int(f[4]) * float(f[5])))

for name, rdd in [("as read", sales),
                  ("hashed", sales.partitionBy(4)),
                  ("custom", sales.partitionBy(4, region_partitioner))]:
    print(name.upper(), "- has partitioner:", rdd.partitioner is not None)
    print("\n".join(rdd.mapPartitionsWithIndex(describe).collect()))

totals = sales.reduceByKey(lambda a, b: a + b, 4, region_partitioner)
for region, total in totals.collect():
    print(f"{region:^9}|{total:>12,.2f}")
