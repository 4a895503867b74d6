# Average number of friends for each age, and then for each decade of age.
from pyspark import SparkConf, SparkContext

conf = SparkConf().setAppName("FriendsPerAge")
sc = SparkContext(conf=conf)

def parseLine(line):
    fields = line.split(',')
    age = int(fields[2])
    numFriends = int(fields[3])
    return (age, numFriends)

rdd = sc.textFile("data/co_friends.csv").map(parseLine)
totals = rdd.mapValues(lambda x: (x, 1)).reduceByKey(lambda x, y: (x[0] + y[0], x[1] + y[1]))
averages = totals.mapValues(lambda x: x[0] / x[1])
for result in averages.collect():
    print(result)

# part 2: the same by decade, reusing the totals
decades = (totals
           .map(lambda kv: (kv[0] // 10 * 10, kv[1]))
           .reduceByKey(lambda x, y: tuple(a + b for a, b in zip(x, y)))
           .sortByKey())
for decade, (friends, people) in decades.collect():
    print("{}-{}: {:>2} people, {:7.2f} friends on average".format(decade, decade + 9, people, friends / people))
