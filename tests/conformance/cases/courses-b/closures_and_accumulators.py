# Lecture demo: why a global counter stays at zero, and how accumulators behave instead.
from pyspark import SparkContext
from pyspark.accumulators import AccumulatorParam

sc = SparkContext("local[2]", "closures")
lines = sc.textFile("data/co_story.txt")

counter = 0
def count_wrong(line):
    global counter
    counter += 1

lines.foreach(count_wrong)
print("Global counter:", counter)

blank = sc.accumulator(0)
def split_line(line):
    if line == "":
        blank.add(1)
    return line.split()

words = lines.flatMap(split_line)
print("Before any action:", blank.value)
words.count()
print("After one action:", blank.value)
words.count()
print("After two actions:", blank)


class DictParam(AccumulatorParam):
    def zero(self, initial):
        return {}

    def addInPlace(self, a, b):
        for key, n in b.items():
            a[key] = a.get(key, 0) + n
        return a


lengths = sc.accumulator({}, DictParam())
words.foreach(lambda w: lengths.add({len(w): 1}))
print("Word lengths:", sorted(lengths.value.items()))
