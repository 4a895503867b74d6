# Splits each user's clicks into sessions after thirty minutes of silence.
from datetime import datetime, timedelta
import logging

from pyspark import SparkContext

logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
logger = logging.getLogger(__name__)
logging.getLogger("py4j").setLevel(logging.ERROR)

GAP = timedelta(minutes=30)


def parse(line):
    user, stamp, page = line.split(",")
    return user, (datetime.strptime(stamp, "%Y-%m-%d %H:%M:%S"), page)


def sessionize(clicks):
    sessions = []
    previous = None
    for when, page in sorted(clicks):
        if previous is None or when - previous > GAP:
            sessions.append({"start": when, "pages": []})
        sessions[-1]["pages"].append(page)
        sessions[-1]["end"] = when
        previous = when
    return sessions


with SparkContext(appName="sessions") as sc:
    logger.info("reading clicks")
    sessions = sc.textFile("data/co_clicks.csv").map(parse).groupByKey().flatMapValues(sessionize).cache()

    for user, s in sessions.sortBy(lambda x: (x[0], x[1]["start"])).collect():
        print(user, s["start"].strftime("%H:%M"), s["end"] - s["start"], " > ".join(s["pages"]), sep=" | ")

    print("sessions per user:", dict(sessions.countByKey()))
    seconds = sessions.map(lambda x: (x[1]["end"] - x[1]["start"]).total_seconds())
    print(f"mean length {seconds.mean():.1f} s, longest {seconds.max()} s")
