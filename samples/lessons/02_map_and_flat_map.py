# @lesson map and flatMap
# One record out for each one in, or as many as you like.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Maps")

lines = sc.parallelize([
    "rain rain go away",
    "",
    "come again",
], 3)

lists = lines.map(lambda s: s.split())
print(lists.collect())

words = lines.flatMap(lambda s: s.split())
print(words.collect())

# @stop after lines, show records
# Here are {lines.records} line(s) of text, one of them empty. `split`
# turns a line into a list of its words, and `map` calls it on every line.
# @ask How many records will `map` give?
# @answer {lists.records}

# @stop after lists, show records
# `map` gives exactly one record for each that it gets. Here each record
# is a whole list, and the empty line has become an empty list.

# @stop before words, show records
# Now the same lines go through the same function, but with `flatMap`.
# @ask How many records will `flatMap` give?
# @answer {words.records}

# @stop after words, show records
# `flatMap` opens each list and passes on its items, so a line can give
# many records or none.

# @stop after collect, show records
# Neither call moved a record to another partition: each word is still in
# the row of its line. Calls that make one RDD from another are
# transformations. These two are narrow ones, which are cheap.
#
# Use `map` to change records, and `flatMap` to take them apart.
