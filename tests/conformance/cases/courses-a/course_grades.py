# Letter grades per student and statistics per course, using combineByKey and a small class.
import csv
from pyspark import SparkContext


class Summary:
    def __init__(self, score):
        self.n = 1
        self.total = self.low = self.high = score

    def add(self, score):
        return self.merge(Summary(score))

    def merge(self, other):
        self.n += other.n
        self.total += other.total
        self.low = min(self.low, other.low)
        self.high = max(self.high, other.high)
        return self

    @property
    def mean(self):
        return self.total / self.n

    def __repr__(self):
        return f"Summary(n={self.n}, mean={self.mean:.1f}, range={self.low}..{self.high})"


def letter(score):
    for floor, grade in [(85, "A"), (70, "B"), (55, "C")]:
        if score >= floor:
            return grade
    return "F"


sc = SparkContext(appName="grades")
raw = sc.textFile("data/co_grades.csv")
header = raw.first()
rows = raw.filter(lambda l: l != header).mapPartitions(csv.reader).filter(lambda r: r[2].isdigit())

by_course = rows.map(lambda r: (r[1], int(r[2]))).combineByKey(Summary, Summary.add, Summary.merge)
for course, summary in sorted(by_course.collect(), key=lambda kv: kv[0]):
    print(course.title().ljust(12, "."), summary)

by_student = rows.map(lambda r: (r[0], int(r[2]))).combineByKey(Summary, Summary.add, Summary.merge)
print(by_student.map(lambda kv: (letter(kv[1].mean), kv[0])).groupByKey().mapValues(sorted).sortByKey().collect())
