def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import math
import pickle
import random
import statistics

for name in "sqrt exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc fabs degrees radians cbrt exp2".split():
    print(name, round(getattr(math, name)(0.3), 12), end=" ")
print(math.floor(-2.5), math.ceil(2.1), math.trunc(-2.5), math.log(8, 2), round(math.log(10 ** 400), 9), math.pow(2, 3), math.fmod(-7, 3), math.copysign(1, -0.0), math.modf(2.5), math.atan2(0, -1))
print(math.factorial(25), math.comb(50, 25), math.perm(5, 2), math.gcd(12, -18), math.lcm(4, 6), math.isqrt(10 ** 30), math.prod([2, 2.5]), math.fsum([0.1] * 10), math.hypot(3, 4), math.dist((0, 0), (1, 1)))
print(math.pi, math.e, math.tau, math.isnan(math.nan), math.isinf(-math.inf), math.isfinite(1), math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 0.01, abs_tol=0.1))
for data in ([1, 2, 3, 6], [0.1, 0.7, 0.7, 2.5, 9.25], [1, 3]):
    print([getattr(statistics, name)(data) for name in "mean fmean median median_low median_high mode multimode variance pvariance stdev pstdev".split()])
for seed in (0, 42, -7, 2 ** 70, 0.5):
    random.seed(seed)
    cards = list(range(8)); random.shuffle(cards)
    print(cards, random.random(), random.randint(1, 6), random.randrange(10), random.randrange(10, 0, -3), random.randint(0, 2 ** 80), random.getrandbits(40), random.uniform(1, 2), random.choice("abc"))
    print(random.sample(range(1000), 3), random.sample("abcdef", 3), random.choices("abc", k=3), random.choices("abc", [1, 5, 1], k=3), [round(x, 12) for x in (random.gauss(0, 1), random.gauss(5, 2), random.normalvariate(0, 1), random.expovariate(2))])
own = random.Random(1); own.random()
print(pickle.loads(pickle.dumps(own)).random(), own.random())
show(lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.sqrt("4"), lambda: math.factorial(-1), lambda: math.factorial(2.0), lambda: math.pow(0, -1),
     lambda: statistics.mean([]), lambda: statistics.stdev([1]), lambda: statistics.median([]), lambda: random.choice([]), lambda: random.sample([1], 2), lambda: random.randint(2, 1), lambda: random.randint(0, 1.5))
