# @lesson Sorting, and ties
# Swap key and value, sort into ranges, and settle the ties.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Ranking")

scores = sc.parallelize([
    ("zoe", 7), ("ida", 2), ("max", 9),
    ("kit", 5), ("abe", 7), ("lou", 4),
    ("eva", 1), ("uma", 3),
], 2)
swapped = scores.map(lambda p: (p[1], p[0]))
ranked = swapped.sortByKey(ascending=False)
back = ranked.map(lambda p: (p[1], p[0]))
names = [name for name, _ in back.collect()]
print(names[1])

# @stop after swapped, show records
# We want the highest score first, but `sortByKey` looks only at keys.
# So `map` swaps each pair, to make the score its key.

# @stop after ranked.bounds, show sort
# Hashing would scatter the scores. A sort gives each partition a range of
# keys instead, cut here at {ranked.bounds}.
#
# To choose the cut it must look at the keys, so `sortByKey` ran
# {ranked.jobs} job(s) before any action was called.

# @stop after ranked.bounds, show sort
# Next each record goes to its range, and each task sorts its own.
# But two players have the same score.
# @ask Whose name comes second in the ranking?
# @answer {printed}

# @stop after back, show sort
# A second `map` has swapped the pairs back.
#
# The sort compares keys and nothing else, so the alphabet played no part.
# Tied records stayed in the order in which they arrived, and on a cluster
# that can differ from run to run.

settled = scores.sortBy(
    lambda p: (-p[1], p[0]))
print(settled.collect())

# @stop after collect, show code
# To settle ties, put them in the key. `sortBy` with `(-score, name)` gives
# the highest score first and then the alphabet, with no swap at all.
