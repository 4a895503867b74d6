# @lesson Hashing and the shuffle
# How equal keys find each other without any task asking.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Hashing")

parcels = sc.parallelize([
    (7, "hat"), (3, "pen"), (5, "cup"),
    (3, "map"), (10, "fan"), (7, "jar"),
    (6, "key"), (7, "box"), (5, "toy"),
], 3)
by_house = parcels.groupByKey(3)
print(by_house.mapValues(list).collect())

# @stop after parcels, show records, follow 7
# Each parcel is a pair. Its key is a house number, and its value is what
# is inside.
#
# The parcels for house 7 are scattered, yet `groupByKey` must bring
# them together, and tasks cannot ask each other where to send them.

# @stop after parcels, show records, follow 7
# So every task follows one rule: take the key's hash, divide it by the
# number of partitions, {by_house.partitions}, and use the remainder.
# A small whole number like these is its own hash.
# @ask Which partition gets the parcels for house 7?
# @answer {by_house.partition 7}

# @stop after by_house.received, show shuffle, follow 7
# Every task worked that out on its own and got the same answer, so equal
# keys meet. This exchange is the shuffle.

# @stop after by_house, show shuffle
# A partition can hold several keys: house 10 is in partition
# {by_house.partition 10}. But no key is ever split, so each task can now
# finish its groups alone.
#
# Strings work the same way, with a hash made from their characters.
# On a cluster a shuffle goes through disk and network, which makes it
# the step to watch.
