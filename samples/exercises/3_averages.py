# @lesson Averages by key
# An average of averages is wrong. Carry a sum and a count.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Rain")

lines = sc.parallelize([
    "hill,12", "bay,3", "hill,20", "moor,7",
    "bay,6", "hill,4", "moor,9", "hill,8",
], 2)

# @task Each line has a place and a day's rain in millimetres. Make
# `readings`: pairs such as `("bay", 3)`, with the rain as a number.
# @hint Split each line at its comma, and use `int` on the second part.
# @fill
readings = lines.map(lambda s: s.split(","))
# @check
print(readings.collect())

# @task Averages cannot be merged, but sums and counts can. Make `totals`:
# a pair `(place, (sum, count))` for each place.
# @hint Turn each value into `(mm, 1)`, and then add both parts in `reduceByKey`.
# @fill
totals = readings.mapValues(lambda mm: (mm, 1))
# @check
print(totals.collect())

# @task Make `averages`: a pair `(place, average)` for each place.
# @hint `mapValues` gets each `(sum, count)`.
# @fill
averages = totals
# @check
print(averages.collect())

# @solution
# readings = (lines
#     .map(lambda s: s.split(","))
#     .map(lambda f: (f[0], int(f[1]))))

# @solution
# totals = (readings
#     .mapValues(lambda mm: (mm, 1))
#     .reduceByKey(lambda a, b:
#         (a[0] + b[0], a[1] + b[1])))

# @solution
# averages = totals.mapValues(
#     lambda t: t[0] / t[1])
