# Reads posts stored as JSON lines, skips the broken ones and counts hashtags.
import json
import re
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").appName("hashtags").getOrCreate()
sc = spark.sparkContext
broken = sc.accumulator(0)


def load(line):
    global broken
    try:
        return [json.loads(line)]
    except json.JSONDecodeError:
        broken += 1
        return []


posts = sc.textFile("data/co_posts.json").flatMap(load).cache()
report = {"posts": posts.count(), "broken": broken.value}

tags = posts.flatMap(lambda p: re.findall(r"#(\w+)", p["text"])).map(str.lower)
report["top_tags"] = tags.map(lambda t: (t, 1)).reduceByKey(lambda a, b: a + b).takeOrdered(5, lambda x: (-x[1], x[0]))
report["languages"] = posts.map(lambda p: p["lang"] or "unknown").countByValue()
report["likes"] = posts.map(lambda p: (p["user"]["name"], p.get("likes", 0))).foldByKey(0, lambda a, b: a + b).collectAsMap()

with open("report.json", "w") as out:
    json.dump(report, out, indent=2, sort_keys=True)

with open("report.json") as f:
    print(f.read())
print(posts.max(key=lambda p: p["user"]["followers"]))
