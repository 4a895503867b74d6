# @lesson fold's zero
# The starting value is used more often than you think.
from pyspark import SparkContext

sc = SparkContext("local[3]", "Fold")

prices = sc.parallelize(range(1, 7), 3)

plain = prices.fold(0, lambda a, b: a + b)
print(plain)

with_fee = prices.fold(10, lambda a, b: a + b)
print(with_fee)

# @stop after plain, show records
# `fold` starts from a value, its zero, and adds one record after another.
# From 0, these prices come to {plain.value}.

# @stop after plain, show records
# There is a delivery fee to pay as well, so the second `fold` starts from
# the fee instead.
# @ask What will it return?
# @answer {with_fee.value}

# @stop after with_fee.results, show records
# Every task folds its own partition, and each starts from the zero. So the
# fee is already in all {with_fee.tasks} subtotal(s).

# @stop after with_fee, show records
# Then the driver folds the subtotals, and starts from the zero once more.
# With another number of partitions, the answer would change too.
#
# A zero must change nothing: 0 for adding, 1 for multiplying, an empty
# list for joining lists. Add the fee afterwards, on the driver.
