def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import copy
import pickle
from collections import namedtuple
from dataclasses import asdict, astuple, dataclass, field, replace
from functools import total_ordering
from typing import List, NamedTuple


class Shape:
    made = 0

    def __init__(self, name):
        self.name = name
        Shape.made += 1

    def describe(self):
        return "a " + self.name

    @classmethod
    def blank(cls):
        return cls.__name__

    @staticmethod
    def twice(n):
        return 2 * n


class Loud(Shape):
    def describe(self):
        return super().describe().upper()


class Square(Shape):
    def __init__(self, side):
        super().__init__("square")
        self._side = side

    @property
    def side(self):
        return self._side

    @side.setter
    def side(self, value):
        self._side = abs(value)

    @property
    def area(self):
        return self.side ** 2

    def describe(self):
        return super().describe() + "!"


class Tile(Square, Loud):
    pass


@total_ordering
class Money:
    def __init__(self, cents):
        self.cents = cents

    def __repr__(self): return f"Money({self.cents})"
    def __str__(self): return f"${self.cents / 100:.2f}"
    def __eq__(self, other): return isinstance(other, Money) and self.cents == other.cents
    def __lt__(self, other): return self.cents < other.cents
    def __hash__(self): return hash(self.cents)
    def __add__(self, other): return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented
    def __radd__(self, other): return Money(self.cents + other)
    def __neg__(self): return Money(-self.cents)
    def __bool__(self): return self.cents != 0
    def __call__(self, times): return self.cents * times


class Countdown:
    def __init__(self, left): self.left = left
    def __iter__(self): return self
    def __len__(self): return self.left
    def __getattr__(self, name): return name.upper()
    def __enter__(self): return self
    def __exit__(self, kind, error, trace): return kind is KeyError

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Shortfall(ValueError):
    def __init__(self, missing):
        super().__init__(f"{missing} short")
        self.missing = missing


tile = Tile(2)
tile.side = -3
print(tile.describe(), tile.area, Shape.made, tile.blank(), Tile.twice(4), vars(tile), Tile, tile.__class__.__name__, hasattr(tile, "x"), getattr(tile, "x", 0))
coins = [Money(25), Money(5), Money(25)]
print(sorted(coins), sum(coins), -coins[0], set(coins), {Money(5): 1}[coins[1]], coins[0] >= coins[1], coins[0] != coins[2], bool(Money(0)), coins[0](2), "%s %r" % (coins[0], coins[0]))
with Countdown(3) as counter:
    print(len(counter), next(counter), list(counter), counter.anything)
    raise KeyError(1)
try:
    raise Shortfall(3)
except (KeyError, ValueError) as error:
    print(error, repr(error), error.args, error.missing, isinstance(error, Exception), repr(KeyError("k")), str(KeyError("k")), str(Exception(1, 2)), IOError is OSError)

Point = namedtuple("Point", "x, y", defaults=[0])


class Vector(Point):
    def __new__(cls, x, y=1):
        return super().__new__(cls, x, y)

    def length(self):
        return abs(self.x) + abs(self.y)


class Rating(NamedTuple):
    film: str
    stars: int = 3


@dataclass
class Basket:
    owner: str
    items: List[str] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Version:
    major: int
    minor: int = 0


p = Point(1)
print(p, p.y, p[0], p == (1, 0), p._replace(y=2), p._asdict(), Point._make([3, 4]), Point._fields, Vector(-2).length(), Vector(5), Rating("Up"), namedtuple("R", "a def a", rename=True)._fields)
print(Basket("Al"), Basket("Al") == Basket("Al", []), asdict(Basket("Al", [Version(1)])), astuple(Version(2)), replace(Version(1), minor=5), max(Version(1, 2), Version(1)), hash(Version(1)))
sent = pickle.loads(pickle.dumps([tile, coins, p, Vector(2), Basket("Bo"), Version(3), {1, 2}, frozenset("a"), b"x", 2 ** 70, range(3), slice(1), ValueError("v")]))
print(sent[0].describe(), isinstance(sent[0], Shape), type(sent[0]) is Tile, sent[1] == coins, sent[3].length(), sent[4] == Basket("Bo"), sent[1:])
nested = [[1], {"k": Basket("Cy")}, ([2],)]
shallow, deep = copy.copy(nested), copy.deepcopy(nested)
nested[0].append(0); nested[1]["k"].items.append("egg"); nested[2][0].clear()
print(shallow, deep, copy.copy(tile).side, type(deep[1]["k"]) is Basket)
def throw(value):
    raise value
show(lambda: setattr(tile, "area", 1), lambda: tile.colour, lambda: Tile.colour, lambda: coins[0] + 1, lambda: tile < tile, lambda: {Basket("Al")}, lambda: Point(), lambda: Point(1, 2, 3),
     lambda: Point(1, z=2), lambda: setattr(p, "x", 2), lambda: p.z, lambda: setattr(Version(1), "major", 2), lambda: Basket(), lambda: namedtuple("P", "a-b"), lambda: throw(5),
     lambda: throw(NotImplementedError), lambda: tile(), lambda: setattr(5, "x", 1))
