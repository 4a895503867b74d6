# Estimates pi by throwing seeded darts in each partition.
from __future__ import print_function

import math
import random
import sys
from operator import add

from pyspark.sql import SparkSession


def throw_darts(index, iterator):
    rng = random.Random(2024 + index)
    inside = 0
    for _ in iterator:
        x = rng.random() * 2 - 1
        y = rng.uniform(-1, 1)
        if x ** 2 + y ** 2 <= 1:
            inside += 1
    yield inside


if __name__ == "__main__":
    spark = SparkSession\
        .builder\
        .appName("DartsPi")\
        .getOrCreate()

    slices = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    for n in (100, 10_000, 100_000):
        count = spark.sparkContext.parallelize(range(n), slices).mapPartitionsWithIndex(throw_darts).reduce(add)
        estimate = 4.0 * count / n
        print(f"n = {n:>7,}  pi is about {estimate:f}  error {abs(estimate - math.pi):.2e}")

    spark.stop()
