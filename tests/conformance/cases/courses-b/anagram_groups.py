# Groups the words of a story into anagrams and lists its palindromes and longest words.
from pyspark import SparkContext
import string

sc = SparkContext.getOrCreate()


def clean(word):
    return "".join(c for c in word.lower() if c in string.ascii_lowercase)


words = sc.textFile("data/co_story.txt", minPartitions=3).flatMap(lambda line: line.split(" ")).map(clean).filter(bool).distinct()
words.cache()

groups = words.groupBy(lambda w: "".join(sorted(w))).mapValues(sorted).values().filter(lambda g: len(g) > 1)
for group in sorted(groups.collect(), key=lambda g: (-len(g), g)):
    print(len(group), *group, sep=" / ")

print("Palindromes:", words.filter(lambda w: len(w) > 1 and w == w[::-1]).collect())
print("Longest:", words.sortBy(lambda w: (len(w), w), ascending=False).take(4))

initials = words.map(lambda w: (w[0].upper(), 1)).countByKey()
for letter in string.ascii_uppercase:
    if letter in initials:
        print(letter, initials[letter], end="; ")
print()
