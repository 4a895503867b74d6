def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import bisect
import heapq
import operator
import pickle
from collections import Counter, OrderedDict, defaultdict, deque
from functools import cache, cmp_to_key, lru_cache, partial, reduce, wraps
from itertools import *

counts = Counter("abracadabra")
other = Counter(a=1, z=2, b=5)
print(counts, counts.most_common(2), counts["q"], counts.total(), counts + other, counts - other, counts | other, counts & other, Counter(), list(other.elements()), counts == dict(counts))
counts.update(["q"]); counts.subtract(other); del counts["nothing"]; print(counts, +counts, -counts, Counter(a=0) == Counter(), Counter("a") <= other); counts += other; print(counts)
groups = defaultdict(list); groups["a"].append(1); print(groups, groups.get("b"), dict(groups), groups.copy()["c"], groups.default_factory)
ordered = OrderedDict(a=1, b=2, c=3); ordered.move_to_end("a"); ordered.move_to_end("c", last=False); print(ordered, ordered == OrderedDict(a=1, b=2, c=3), ordered.popitem(False), ordered.popitem(), OrderedDict())
queue = deque("abc", maxlen=4); queue.append("d"); queue.appendleft("z"); queue.rotate(-1); queue.extendleft("xy"); queue[0] = "Y"; print(queue, queue.maxlen, queue[-1], "a" in queue)
queue.reverse(); queue.remove("a"); print(queue.pop(), queue.popleft(), queue.count("x"), queue.copy(), deque([1]) + deque([2]), bool(deque()))
print(list(chain("ab", [1])), list(chain.from_iterable([[1], [], [2]])), list(islice(count(5, 2), 1, 8, 3)), list(islice(cycle("ab"), 5)), list(repeat(0, 2)), list(islice("abc", 1, None)))
for size in (0, 2, 4):
    print(list(combinations("abc", size)), list(permutations("abc", size)), list(combinations_with_replacement("ab", size)), len(list(product("ab", repeat=size))))
print(list(product("ab", [1, 2])), list(product("a", [])), [(k, list(g)) for k, g in groupby("aAbca", str.lower)], [k for k, _ in groupby([1, 1, 2])], list(accumulate([1, 2, 3])), list(accumulate([2, 3], operator.mul, initial=1)))
print(list(zip_longest("ab", [1], fillvalue=0)), list(batched("abc", 2)), [list(t) for t in tee(iter("ab"))], list(starmap(pow, [(2, 3)])), list(pairwise("abc")), list(compress("abc", [1, 0, 1])))
print(list(takewhile(bool, [1, 0, 2])), list(dropwhile(bool, [1, 0, 2])), list(filterfalse(None, [1, 0])))
for name in "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor eq ne lt le gt ge is_ is_not".split():
    print(getattr(operator, name)(7, 2), end=" ")
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("real.imag")(1), operator.methodcaller("split", ",")("a,b"), operator.neg(1), operator.not_(1), operator.contains("ab", "a"), operator.concat([1], [2]), operator.add)


@lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lru_cache(2)
def noisy(n):
    print("computing", n)


@wraps(noisy)
def wrapper():
    pass


print(fibonacci(100), [noisy(n) for n in (1, 2, 1, 3, 2)], wrapper.__name__, cache(abs)(-1), reduce(operator.add, "abc", ">"), partial(int, base=2)("11"), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))
sent = pickle.loads(pickle.dumps([operator.itemgetter(0), partial(pow, 2), other, groups, queue]))
print(sent[0]("xy"), sent[1](5), sent[2:])
heap = [9, 4, 7, 1, 8, 2, 2]; heapq.heapify(heap); print(heap); heapq.heappush(heap, 3); print(heapq.heappop(heap), heapq.heappushpop(heap, 5), heapq.heapreplace(heap, 0), heap)
print(heapq.nlargest(2, ["bb", "a", "cc"], key=len), heapq.nsmallest(2, heap), list(heapq.merge([1, 4], [2, 3])))
marks = [1, 3, 3, 7]; bisect.insort(marks, 5); print(marks, bisect.bisect_left(marks, 3), bisect.bisect(marks, 3), bisect.bisect(marks, 6, key=lambda n: 2 * n))
show(lambda: reduce(max, []), lambda: deque().pop(), lambda: deque()[0], lambda: defaultdict(0), lambda: defaultdict()["k"], lambda: heapq.heappop([]), lambda: Counter([[1]]), lambda: counts + 1)
