# Parses a web server log into named tuples and answers the lab's four questions.
import re
import datetime
from collections import namedtuple
from pyspark.sql import SparkSession

Hit = namedtuple("Hit", ["host", "time", "method", "path", "status", "size"])
LOG_PATTERN = r'^(\S+) \S+ \S+ \[([\w:/]+) [+\-]\d{4}\] "(\S+) (\S+) \S+" (\d{3}) (\S+)'


def parse_line(line):
    match = re.search(LOG_PATTERN, line)
    if match is None:
        return (line, 0)
    size = 0 if match.group(6) == "-" else int(match.group(6))
    when = datetime.datetime.strptime(match.group(2), "%d/%b/%Y:%H:%M:%S")
    return (Hit(host=match.group(1), time=when, method=match.group(3),
                path=match.group(4), status=int(match.group(5)), size=size), 1)


spark = SparkSession.builder.appName("Log lab").getOrCreate()
sc = spark.sparkContext

parsed = sc.textFile("data/co_access.log").map(parse_line).cache()
hits = parsed.filter(lambda s: s[1] == 1).map(lambda s: s[0]).cache()
failed = parsed.filter(lambda s: s[1] == 0).keys()
print("Read %d lines, parsed %d, failed on %d" % (parsed.count(), hits.count(), failed.count()))
for line in failed.take(5):
    print("Invalid line: %r" % line)
print(hits.first())

sizes = hits.map(lambda h: h.size)
print("Size avg: %i, min: %i, max: %s" % (sizes.reduce(lambda a, b: a + b) / sizes.count(), sizes.min(), sizes.max()))

print("Status codes:", hits.map(lambda h: (h.status, 1)).reduceByKey(lambda a, b: a + b).take(100))

missing = hits.filter(lambda h: h.status == 404).map(lambda h: (h.path, 1)).reduceByKey(lambda a, b: a + b)
print("Top 404s: %s" % missing.takeOrdered(3, lambda s: -1 * s[1]))

daily = hits.map(lambda h: (h.time.day, h.host)).distinct().groupByKey().mapValues(len).sortByKey()
print("Unique hosts per day:", daily.collect())
spark.stop()
