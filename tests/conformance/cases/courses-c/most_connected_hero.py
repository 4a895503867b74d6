# Finds the hero with the most connections and those with the fewest.
from pyspark import SparkConf, SparkContext

conf = SparkConf().setMaster("local").setAppName("ConnectedHero")
sc = SparkContext(conf = conf)

def countLinks(line):
    elements = line.split()
    return (int(elements[0]), len(elements) - 1)

def parseNames(line):
    fields = line.split('\"')
    return (int(fields[0]), fields[1].encode("utf8"))

names = sc.textFile("data/co_hero_names.txt").map(parseNames)
links = sc.textFile("data/co_hero_graph.txt").map(countLinks).reduceByKey(lambda x, y : x + y)

busiest = links.map(lambda xy : (xy[1], xy[0])).max()
name = names.lookup(busiest[1])[0]
print(str(name) + " has the most connections: " + str(busiest[0]))
print(name.decode().title(), "without the bytes")

fewest = links.values().min()
for hero, (n, name) in links.filter(lambda x: x[1] == fewest).join(names).collect():
    print(hero, name.decode("utf-8"), n, sep="\t")
