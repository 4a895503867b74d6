# Saves the airports north of 40 degrees to a folder and reads the folder back.
import os
import re
from pyspark import SparkContext, SparkConf


class Utils():
    # a comma that is not inside quotation marks
    COMMA = re.compile(r''',(?=(?:[^"]*"[^"]*")*[^"]*$)''')


def name_and_latitude(line: str) -> str:
    cells = Utils.COMMA.split(line)
    return "{}, {}".format(cells[1], cells[5])


if __name__ == "__main__":
    conf = SparkConf().setAppName("airports").setMaster("local[2]")
    sc = SparkContext(conf=conf)

    airports = sc.textFile("data/co_airports.csv")
    northern = airports.filter(lambda line: float(Utils.COMMA.split(line)[5]) > 40)
    out_dir = os.path.join("out", "northern_airports.text")
    northern.map(name_and_latitude).saveAsTextFile(out_dir)

    print(sorted(name for name in os.listdir(out_dir) if not name.startswith(".")))
    for line in sorted(sc.textFile(out_dir).collect()):
        print(line)
    with open(os.path.join(out_dir, "part-00000")) as part:
        print("first part has", len(part.readlines()), "lines")
