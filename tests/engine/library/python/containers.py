def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


items = [3, 1, 2]
items.append(5); items.extend((8, 1)); items.insert(-1, 9); items.remove(1); items += "a"
print(items.pop(), items.pop(0), items, items.index(9), items.count(1), items.copy() == items, items[::-2], items[1:-1], 9 in items)
items[1:3] = [0]; items[::2] = "xy"; print(items); del items[0]; del items[::2]; items *= 2; items.reverse(); print(items)
items.append(items); print(items); items.clear()
print((1,), (), (1, 2) + (3,), (0,) * 3, (1, 2, 3)[1:], (1, 2) < (1, 2, 0), [2] > [1, 5], tuple("ab"), (1, 2).index(2), (1,) == [1], slice(1, 2), "abc"[slice(2)])
pairs = [("b", 2), ("a", 2), ("c", 1), ("a", 1)]
print(sorted(pairs), sorted(pairs, key=lambda p: p[1], reverse=True), sorted([2, 1.5, True, -2 ** 70]), sorted([0.0, -0.0, -1.0], reverse=True))
many = [(n * 7919) % 1009 - 500 for n in range(700)]
for key in (None, lambda n: n / 7, lambda n: "wörd number %d" % (n % 40), lambda n: (n % 5, -n), lambda n: str(n), lambda n: n // 100):
    print(hash(tuple(sorted(many, key=key))), hash(tuple(sorted(many, key=key, reverse=True))))
pairs.sort(key=lambda p: p[0]); print(pairs, min(pairs), max(pairs, key=lambda p: p[1]), max(1, 2.5), min([], default=0))
table = dict([("a", 1)], b=2); table.update({"c": 3}, d=4); table |= [("e", 5)]; keys = table.keys()
print(table.get("z"), table.get("z", 0), table.setdefault("f", []), table.pop("a"), table.pop("a", 0), table.popitem(), keys, table.values(), table.items())
del table["b"]; print(table | {"c": 0}, table.copy(), len(keys), ("c", 3) in table.items(), 4 in table.values(), dict.fromkeys("ab", 0), {1: "a", 1.0: "b", True: "c"})
print(keys & {"c", "x"}, keys | ["q"], keys - {"c"}, {"c", "z"} - keys, keys ^ {"c", "y"}, keys == {"c", "d", "e"}, keys <= set("cdef"), list(reversed(table.items())), dict(zip("ab", "cd")))
span = range(10, -5, -3)
print(span, list(span), len(span), span[-1], span[1:4], span[::-1], list(span[::2]), 4 in span, 5 in span, 4.0 in span, span.index(1), span.step, range(0) == range(2, 2), list(reversed(range(3))))
print(list(map(pow, [2, 3], [3, 2, 1])), list(filter(None, [0, 1, "", "a"])), list(zip()), list(zip(*pairs)), list(enumerate("ab", 1)), all([]), any(n > 2 for n in span))
stream = iter([1, 2]); print(next(stream), list(stream), next(stream, "end"), list(iter([0, 1, 2].pop, 0)), type(map(abs, [])).__name__)
print(type(1), type(""), type(None), type(len).__name__, isinstance(True, int), isinstance(1, (str, float)), issubclass(bool, object), callable(len), type([]) is list, len, str.upper)
def grow():
    for key in table:
        table[key + "x"] = 0
show(lambda: [1][1], lambda: (1,)[-2], lambda: [1]["a"], lambda: [1][0.5], lambda: [1][0.5:], lambda: [].pop(), lambda: [1].pop(3), lambda: [].index(1), lambda: [].remove(1),
     lambda: [1].count(), lambda: {}["k"], lambda: {}[(1, "a")], lambda: {[]: 1}, lambda: {}.popitem(), lambda: dict([1]), lambda: dict(["abc"]), grow, lambda: 5[0], lambda: None[0],
     lambda: keys[0], lambda: len(5), lambda: len(n for n in span), lambda: list(5), lambda: 1 in 5, lambda: range(1.5), lambda: range(1, 2, 0), lambda: span[9], lambda: max([]),
     lambda: sorted([1, "a"]), lambda: sorted([{}, {}]), lambda: next([]), lambda: next(stream), lambda: reversed({1}), lambda: list(zip("a", "bc", strict=True)), lambda: None.x, lambda: [].foo)
