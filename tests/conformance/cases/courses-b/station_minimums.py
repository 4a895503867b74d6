# Reports the coldest day at each station and the monthly rainfall.
from pyspark import SparkContext
from datetime import date
import sys, os

sc = SparkContext("local", "Stations")

def parse_line(line):
    station, day, kind, value = line.split(",")[:4]
    when = date(int(day[:4]), int(day[4:6]), int(day[-2:]))
    return {"station": station, "date": when, "kind": kind, "value": int(value) / 10}

def to_fahrenheit(celsius):
    return celsius * (9.0 / 5.0) + 32.0

readings = sc.textFile("data/co_weather.csv").map(parse_line)

coldest = readings.filter(lambda r: "TMIN" in r["kind"]) \
    .keyBy(lambda r: r["station"]) \
    .reduceByKey(lambda a, b: a if a["value"] <= b["value"] else b)

for station, r in coldest.collect():
    print(station + "\t{:.2f}F".format(to_fahrenheit(r["value"])), "on", f"{r['date']:%A %d %B %Y}")

rain = readings.filter(lambda r: r["kind"] == "PRCP").map(lambda r: (r["date"].month, r["value"]))
for month, mm in sorted(rain.reduceByKeyLocally(lambda a, b: a + b).items()):
    sys.stdout.write("%s %s mm\n" % (date(2021, month, 1).strftime("%b"), round(mm, 1)))
print("Last reading:", readings.map(lambda r: r["date"]).max().isoformat())
