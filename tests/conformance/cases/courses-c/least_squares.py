# Fits price against floor area with sums gathered in one pass.
from pyspark import SparkContext
import math


class Sums:
    def __init__(self, n=0, x=0.0, y=0.0, xx=0.0, xy=0.0, yy=0.0):
        self.n, self.x, self.y = n, x, y
        self.xx, self.xy, self.yy = xx, xy, yy

    @classmethod
    def of(cls, x, y):
        return cls(1, x, y, x * x, x * y, y * y)

    def __add__(self, o):
        return Sums(self.n + o.n, self.x + o.x, self.y + o.y, self.xx + o.xx, self.xy + o.xy, self.yy + o.yy)

    def __str__(self):
        return "Sums of %(n)d points" % {"n": self.n}


sc = SparkContext("local[2]", "LeastSquares")
data = sc.textFile("data/co_houses.csv") \
         .filter(lambda l: "price" not in l) \
         .map(lambda l: l.split(",")) \
         .map(lambda f: (float(f[-2]), float(f[-1])))

s = data.map(lambda p: Sums.of(*p)).fold(Sums(), lambda a, b: a + b)
print(s)

slope = (s.n * s.xy - s.x * s.y) / (s.n * s.xx - s.x ** 2)
intercept = (s.y - slope * s.x) / s.n
r = (s.n * s.xy - s.x * s.y) / math.sqrt((s.n * s.xx - s.x ** 2) * (s.n * s.yy - s.y ** 2))
print(f"price = {slope:.1f} * area {intercept:+.1f}   (r = {r:.4f})")

rmse = data.map(lambda p: (p[1] - (slope * p[0] + intercept)) ** 2).mean() ** 0.5
print("RMSE: {:,.0f}".format(rmse))
for area in range(50, 151, 50):
    print(area, "m²:", int(round(slope * area + intercept, -3)))
