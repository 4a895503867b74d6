# @lesson Count the words
# From lines of a rhyme to its three commonest words.
from pyspark import SparkContext

sc = SparkContext("local[2]", "Words")

lines = sc.parallelize([
    "Pease porridge hot",
    "pease porridge cold",
    "Pease porridge in the pot",
    "nine days old",
    "Some like it hot",
], 2)

# @task Make `words`: every word of the rhyme as a record of its own, in
# lower case.
# @hint `line.lower().split()` gives a list. Which transformation opens lists?
# @fill
words = lines
# @check
print(words.collect())

# @task Make `counts`: one pair `(word, count)` for each different word.
# @hint Pair each word with 1, and then add up the ones by key.
# @fill
counts = words.map(lambda word: (word, 1))
# @check
print(counts.collect())

# @task Make `ranked`: the same pairs with the highest count first, and words
# with equal counts in alphabetical order.
# @hint `sortBy` can take a tuple as its key, and a minus sign turns an
# order around.
# @fill
ranked = counts
# @check
print(ranked.collect()[:3])

# @solution
# words = lines.flatMap(
#     lambda line: line.lower().split())

# @solution
# counts = (words
#     .map(lambda word: (word, 1))
#     .reduceByKey(lambda a, b: a + b))

# @solution
# ranked = counts.sortBy(
#     lambda pair: (-pair[1], pair[0]))
