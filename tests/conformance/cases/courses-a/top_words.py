# Prints the ten most frequent words of a story, leaving out stop words.
import re
import sys
from operator import add

from pyspark import SparkConf, SparkContext

TOP_N = 10


def normalize_words(text):
    return re.compile(r"\W+", re.UNICODE).split(text.lower())


def main():
    path = sys.argv[1] if len(sys.argv) > 1 else "data/co_story.txt"
    conf = SparkConf().setMaster("local").setAppName("TopWords")
    sc = SparkContext(conf=conf)
    sc.setLogLevel("ERROR")

    with open("data/co_stopwords.txt") as f:
        stop_words = set(line.strip() for line in f)

    counts = sc.textFile(path) \
        .flatMap(normalize_words) \
        .filter(lambda w: w and w not in stop_words) \
        .map(lambda w: (w, 1)) \
        .reduceByKey(add)

    flipped = counts.map(lambda x: (x[1], x[0])).sortByKey(False)
    for count, word in flipped.take(TOP_N):
        print(word + ":\t\t" + str(count))
    print("Distinct words:", counts.count())
    sc.stop()


if __name__ == "__main__":
    main()
