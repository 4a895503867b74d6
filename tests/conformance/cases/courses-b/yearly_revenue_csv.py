# Writes revenue per year and category as one CSV part file, then checks it.
import csv
import io
from pyspark import SparkConf, SparkContext

OUTPUT = "output/revenue"


def to_csv(row):
    buffer = io.StringIO()
    csv.writer(buffer).writerow(row)
    return buffer.getvalue().strip()


def main():
    conf = SparkConf().setAll([("spark.app.name", "Revenue"), ("spark.ui.showConsoleProgress", "false")])
    sc = SparkContext(conf=conf)
    print("Running", sc.appName)

    lines = sc.textFile("data/co_sales.csv")
    header = sc.parallelize([lines.first()], 1)
    sales = lines.subtract(header).map(lambda l: next(csv.reader([l])))

    revenue = (sales.map(lambda r: ((r[0][:4], r[3]), int(r[4]) * round(float(r[5]) * 100)))
                    .reduceByKey(lambda a, b: a + b)
                    .sortByKey())
    revenue.map(lambda x: to_csv([*x[0], "{:,.2f}".format(x[1] / 100)])).coalesce(1).saveAsTextFile(OUTPUT)

    print(open(OUTPUT + "/part-00000").read(), end="")
    with open(OUTPUT + "/part-00000", newline="") as f:
        rows = list(csv.DictReader(f, fieldnames=["year", "category", "revenue"]))
    assert len(rows) == revenue.count(), "some rows were lost"
    print(rows[0])
    sc.stop()


if __name__ == "__main__":
    main()
