# Prints each customer's total from inside the tasks, as many tutorials do.
from pyspark import SparkConf, SparkContext
from pyspark.sql import SQLContext


def extract(line):
    customer, _item, amount = line.split(",")
    return (int(customer), float(amount))


def quiet_logs(sc):
    sc.setLogLevel("OFF")


conf = SparkConf().setMaster("local[2]").setAppName("SpendByCustomer")
sc = SparkContext(conf=conf)
quiet_logs(sc)

totals = sc.textFile("data/co_orders.csv").map(extract).reduceByKey(lambda x, y: x + y)

# on a cluster these lines would end up in the executors' logs, not here
totals.foreach(print)

for customer, total in totals.takeOrdered(3, key=lambda x: -x[1]):
    print("Top customer #" + str(customer).zfill(3) + " spent $" + format(total, ".2f"))
