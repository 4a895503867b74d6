# Looks up department names by using one RDD inside another's map, which Spark refuses.
# fails: PicklingError
from pyspark import SparkContext

sc = SparkContext(appName="NestedRDD")

departments = sc.textFile("data/co_departments.csv") \
    .map(lambda l: l.split(",")) \
    .map(lambda f: (f[0], f[1]))
employees = sc.textFile("data/co_employees.csv") \
    .filter(lambda l: not l.startswith("id,")) \
    .map(lambda l: l.split(","))

print(departments.lookup("20"))
print(employees.count(), "employees")


def with_department(employee):
    return employee[1], departments.lookup(employee[2])


for name, department in employees.map(with_department).collect():
    print(name, department)
