# @lesson A first lab
# Transformations and actions: map, collect, count and filter.
from pyspark import SparkContext

sc = SparkContext("local[4]", "Lab")

# @task A cinema has sold tickets 1 to 600. Make `tickets`, an RDD of
# those numbers.
# @hint `range(a, b)` stops just before `b`.
# @fill
tickets = sc.parallelize([1, 2, 3], 4)
# @check
sold = tickets.collect()
print(len(sold), tickets.getNumPartitions())

# @task Seats are numbered from 0, so each ticket's seat is one less than its
# number. Finish `seat_of`, and use it to make `seats`.
#
# `map` only plans this. The `collect` under it does the work.
# @hint Give `map` the function itself, without brackets: `tickets.map(seat_of)`.
# @fill
def seat_of(ticket):
    return ticket

seats = tickets
# @check
print(seats.collect()[:5])

# @task Seats below 8 are in the front row. Finish `in_front`, and use it to
# make `front`, which keeps only those seats.
# @hint `filter` keeps the records for which the function returns `True`.
# @fill
def in_front(seat):
    return True

front = seats
# @check
print(front.collect())

# @task A short function needs no name. Make `back`, the seats from 590 up,
# with a `lambda`.
# @hint `lambda seat: seat < 8` does the same as `in_front`.
# @fill
back = seats
# @check
print(back.collect())

# @task `count` is an action too, but each task sends the driver just one
# number. Make `middle`, the seats in neither `front` nor `back`, to be counted.
# @hint Python lets you write `low <= seat < high`.
# @fill
middle = seats
# @check
print(middle.count(), "of", seats.count())

# @task Make `aisle`: the even seats that are above 20 and below 40.
# @hint A number is even when `seat % 2 == 0`. Join tests with `and`, or
# call `filter` twice.
# @fill
aisle = seats
# @check
print(aisle.collect())

# @solution
# tickets = sc.parallelize(range(1, 601), 4)

# @solution
# def seat_of(ticket):
#     return ticket - 1
#
# seats = tickets.map(seat_of)

# @solution
# def in_front(seat):
#     return seat < 8
#
# front = seats.filter(in_front)

# @solution
# back = seats.filter(lambda seat: seat >= 590)

# @solution
# middle = seats.filter(
#     lambda seat: 8 <= seat < 590)

# @solution
# aisle = (seats
#     .filter(lambda seat: seat % 2 == 0)
#     .filter(lambda seat: 20 < seat < 40))
