# Compares the four kinds of join on employees and departments.
from pyspark import SparkConf, SparkContext


def show(title, rdd):
    rows = rdd.collect()
    print("== {} ({} rows) ==".format(title, len(rows)))
    for row in rows:
        print("  ", row)


sc = SparkContext(conf=SparkConf().setAppName("joins"))

employees = (sc.textFile("data/co_employees.csv")
               .zipWithIndex()
               .filter(lambda x: x[1] > 0)
               .map(lambda x: x[0].split(","))
               .map(lambda f: (int(f[2]), f[1])))
departments = sc.textFile("data/co_departments.csv").map(lambda l: l.split(",")).map(lambda f: (int(f[0]), f[1]))

show("inner", employees.join(departments))
show("no department", employees.leftOuterJoin(departments).filter(lambda x: x[1][1] is None))
show("no staff", employees.rightOuterJoin(departments).filter(lambda x: x[1][0] is None))
show("full, unmatched", employees.fullOuterJoin(departments).filter(lambda x: None in x[1]))
show("cogroup", departments.cogroup(employees).mapValues(lambda v: (list(v[0]), len(v[1]))))
print(employees.lookup(30))
