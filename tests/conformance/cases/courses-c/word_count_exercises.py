# A word count lab, built up step by step with self-checks.
import re
from operator import add
from pyspark import SparkContext

sc = SparkContext(master="local[4]", appName="word count lab")
passed = []


def check(actual, expected, message=""):
    ok = actual == expected
    passed.append(ok)
    print("1 test passed." if ok else "1 test FAILED. %s: got %r" % (message, actual))


def wordCount(wordsRDD):
    """Counts the words of an RDD.

    Args:
        wordsRDD (RDD of str): one word per record.

    Returns:
        RDD of (str, int)
    """
    return wordsRDD.map(lambda w: (w, 1)).reduceByKey(add)


def removePunctuation(text):
    return re.sub('[^a-z0-9 ]', '', text.lower()).strip()


animals = sc.parallelize(['owl', 'newt', 'vole', 'vole', 'owl'], 4)
check(animals.map(lambda w: w + 's').collect(), ['owls', 'newts', 'voles', 'voles', 'owls'], 'plurals')
check(sorted(wordCount(animals).collect()), [('newt', 1), ('owl', 2), ('vole', 2)], 'counts')
check(round(wordCount(animals).values().reduce(add) / float(animals.distinct().count()), 2), 1.67, 'mean')
check(removePunctuation(" It's low_water! "), "its low water", 'underscore')

story = sc.textFile('data/co_story.txt', 8).map(removePunctuation)
print('\n'.join(story.zipWithIndex().map(lambda x: '{0}: {1}'.format(x[1], x[0])).take(4)))
top = wordCount(story.flatMap(lambda l: l.split(' ')).filter(lambda w: w != '')).takeOrdered(8, key=lambda x: -x[1])
print('\n'.join(map(lambda x: '{0}: {1}'.format(*x), top)))
print("%d/%d passed" % (sum(passed), len(passed)), all(passed))
