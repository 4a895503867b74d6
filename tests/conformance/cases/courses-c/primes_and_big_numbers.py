# Warm-up exercises on numbers: primes, a factorial and the longest Collatz chain.
from functools import lru_cache
import math
import operator
from pyspark import SparkContext

sc = SparkContext("local[4]", "numbers")


def is_prime(n):
    if n < 2:
        return False
    return all(n % d for d in range(2, int(math.sqrt(n)) + 1))


def collatz(n):
    steps = 0
    while n != 1:
        n = 3 * n + 1 if n % 2 else n // 2
        steps += 1
    return steps


primes = sc.parallelize(range(2000), 8).filter(is_prime).cache()
print("There are", primes.count(), "primes below 2000; the largest are", primes.top(3))
print("per partition:", primes.mapPartitions(lambda it: [sum(1 for _ in it)]).collect())

twins = primes.map(lambda p: p + 2).intersection(primes).map(lambda p: (p - 2, p))
print("first twins:", twins.takeOrdered(5))
print("last digits:", sorted(primes.map(lambda p: p % 10).countByValue().items()))

factorial = sc.parallelize(range(1, 31)).reduce(operator.mul)
print(f"30! = {factorial} = {factorial:.3e}", factorial == math.factorial(30))
print("digit sum:", sc.parallelize(str(factorial)).map(int).sum())

steps, start = sc.range(1, 3000).map(lambda n: (collatz(n), n)).max()
print("Collatz: {} ({:#x}, {:b}) takes {} steps".format(start, start, start, steps))
