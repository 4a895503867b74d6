# On-time shares, worst routes and delays by weekday from a flights file.
import csv
from collections import namedtuple
from datetime import datetime
from io import StringIO

from pyspark import SparkConf, SparkContext

APP_NAME = "Flight routes"
DAYS = "Mon Tue Wed Thu Fri Sat Sun".split()
Flight = namedtuple("Flight", ("date", "carrier", "origin", "dest", "delay", "distance"))


def split(line):
    return next(csv.reader(StringIO(line)))


def parse(row):
    try:
        row[0] = datetime.strptime(row[0], "%Y-%m-%d").date()
        row[4:] = map(int, row[4:])
    except ValueError:
        return None
    return Flight._make(row)


def main(sc):
    cities = sc.broadcast(dict(sc.textFile("data/co_airports.csv").map(split).map(lambda r: (r[4], r[2])).collect()))
    flights = sc.textFile("data/co_flights.csv").map(split).map(parse).filter(lambda f: f is not None)
    flights = flights.map(lambda f: f._replace(delay=max(f.delay, 0))).cache()
    print(flights.max(key=lambda f: f.delay)._asdict())

    on_time = flights.map(lambda f: (f.carrier, (f.delay <= 15, 1))).reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
    for carrier, (good, n) in on_time.sortByKey().collect():
        print(f"{carrier}: {good}/{n} on time ({good / n:.0%})")

    routes = flights.map(lambda f: ((cities.value[f.origin], cities.value[f.dest]), f.delay)).reduceByKey(int.__add__)
    for (a, b), minutes in routes.takeOrdered(3, lambda x: -x[1]):
        print("%s to %s: %dh%02d lost" % (a, b, *divmod(minutes, 60)))

    weekdays = flights.map(lambda f: f.date.weekday()).countByValue()
    print({DAYS[d]: weekdays[d] for d in range(7)})


if __name__ == "__main__":
    main(SparkContext(conf=SparkConf().setAppName(APP_NAME)))
