# A task that fails once is tried again under local[N,F], and only the attempt that succeeds is counted.
import os
import tempfile

from pyspark import SparkContext

sc = SparkContext("local[2,3]", "retry")
seen = sc.accumulator(0)
marker = os.path.join(tempfile.mkdtemp(), "failed-once")


def pair(n):
    seen.add(1)
    if n == 3 and not os.path.exists(marker):
        open(marker, "w").close()
        raise ValueError("not this time")
    return (n % 2, n)


print(sc.parallelize(range(6), 3).map(pair).reduceByKey(lambda a, b: a + b, 2).collect(), seen.value)
