# Average rating per genre and the best film of each decade.
import re
from pyspark.sql import SparkSession
from pyspark.sql.types import *


def parse_film(line):
    film_id, title, genres = line.split("|")
    m = re.match(r"(?P<name>.+?)\s*\((?P<year>\d{4})\)$", title)
    name, year = (m.group("name"), int(m["year"])) if m else (title, None)
    return int(film_id), {"name": name, "year": year, "genres": genres.split(",")}


def average(values):
    values = list(values)
    return sum(values) / len(values)


if __name__ == "__main__":
    spark = SparkSession.builder.appName("Genres").getOrCreate()
    sc = spark.sparkContext
    sc.setLogLevel("WARN")

    films = sc.textFile("data/co_films.txt").map(parse_film)
    ratings = sc.textFile("data/co_ratings.tsv").map(lambda l: l.split("\t")).map(lambda f: (int(f[1]), int(f[2])))
    rated = films.join(ratings).values().cache()

    by_genre = rated.flatMap(lambda x: [(g, x[1]) for g in x[0]["genres"]]).groupByKey().mapValues(average)
    width = by_genre.keys().map(len).max()
    for genre, mean in by_genre.sortBy(lambda x: x[1], False).collect():
        print(f"{genre:{width}} {mean:.3} {'★' * round(mean)}")

    dated = rated.filter(lambda x: x[0]["year"] is not None)
    means = dated.map(lambda x: ((x[0]["year"] - x[0]["year"] % 10, x[0]["name"]), x[1])).groupByKey().mapValues(average)
    winners = means.map(lambda x: (x[0][0], (x[1], x[0][1]))).reduceByKey(max)
    for decade, (mean, name) in sorted(winners.collect()):
        print(f"{decade}s: {name} ({mean:.2f})")
    spark.stop()
