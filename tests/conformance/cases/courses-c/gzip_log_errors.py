# Reads a compressed application log and reports on its warnings and errors.
import logging
import sys
from pyspark import SparkContext

log = logging.getLogger("log_report")
log.setLevel(logging.WARNING)
handler = logging.StreamHandler(sys.stderr)
handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
log.addHandler(handler)

sc = SparkContext(appName="LogReport")
lines = sc.textFile("data/co_app.log.gz", 4)
log.info("opened %s", "the log")
print("partitions:", lines.getNumPartitions())

errors = lines.filter(lambda l: " ERROR " in l)
warnings = lines.filter(lambda l: " WARN " in l)
bad = errors.union(warnings)
if bad.isEmpty():
    print("Nothing to report")
    sys.exit(0)

print("Input had " + str(bad.count()) + " worrying lines. Here are 3:")
for line in bad.take(3):
    print("   ", line)


def component_and_message(line):
    _day, _time, _level, rest = line.split(None, 3)
    component, _, message = rest.partition("] ")
    return component[1:], message


messages = bad.map(component_and_message).aggregateByKey(set(), lambda s, m: s | {m}, set.union)
for component, seen in messages.collect():
    print(component.center(8, "-"), "; ".join(sorted(seen)))
log.debug("finished")
