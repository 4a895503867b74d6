# A payroll report with a record class, validation and a self-join for managers.
from datetime import date
from pyspark import SparkContext

TODAY = date(2024, 1, 1)


class BadRecord(Exception):
    pass


class Employee:
    DEPARTMENTS = (10, 20, 30, 40)

    def __init__(self, line):
        id_, self.name, dept, salary, hired, manager = line.split(",")
        self.id, self.dept, self.salary = int(id_), int(dept), float(salary)
        self.hired = date(*map(int, hired.split("-")))
        self.manager = int(manager) if manager else None
        if self.dept not in self.DEPARTMENTS:
            raise BadRecord(f"{self.name} is in unknown department {self.dept}")

    def years(self):
        return (TODAY - self.hired).days // 365

    def __lt__(self, other):
        return self.salary < other.salary

    def __repr__(self):
        return "Employee({0.name!r}, {0.salary})".format(self)


def attempt(line):
    try:
        return True, Employee(line)
    except (BadRecord, ValueError) as error:
        return False, "{}: {}".format(type(error).__name__, error)


sc = SparkContext(appName="payroll")
attempts = sc.textFile("data/co_employees.csv").map(attempt)
for problem in attempts.filter(lambda a: not a[0]).values().collect():
    print("rejected -", problem)

staff = attempts.values().filter(lambda e: isinstance(e, Employee))
print("Best paid:", staff.top(2))
print("Five years or more:", staff.filter(lambda e: e.years() >= 5).map(lambda e: e.name).collect())

pairs = staff.keyBy(lambda e: e.manager).join(staff.keyBy(lambda e: e.id)).values()
for worker, boss in sorted(pairs.collect(), key=lambda p: p[0].id):
    flag = " (!)" if boss < worker else ""
    print(f"{worker.name:<5} reports to {boss.name:<5} gap {boss.salary - worker.salary:>+10,.0f}{flag}")
