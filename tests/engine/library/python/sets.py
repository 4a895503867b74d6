def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import random

print({1, 2, 3}, {100, 8, 16, 24, 0}, {"a", "b"}, {"the", "a", "an", "of", "to", "in", "is", "it", "and"}, {(1, 2), (2, 1), (0, 5)}, set(), frozenset("ab"), frozenset())
print({64, 32, 16, 8, 128, 256, 512}, {1.5, None, "x", 7}, {"red fox", "blue jay", "grey owl", "tan cow", "old hen"}, {n * 8 for n in range(9)}, set({"k": 1, "j": 2, "i": 3, "h": 4, "g": 5}))
print({1} < {1, 2}, {1} >= {2}, {1} == frozenset([1]), {1}.issubset([1, 2]), {1, 2}.issuperset([1]), {1}.isdisjoint([2]), {1} in {frozenset([1])}, {1}.union([2], [3]), frozenset([1]) | {2})
random.seed(3)
for size in (3, 5, 12, 30, 90):
    orders = []
    for turn in range(25):
        a = set(random.choices(range(0, 999, 4), k=size))
        b = set(random.choices(range(0, 999, 4), k=random.randint(0, size)) + list(a)[::3])
        results = [a | b, a & b, b & a, a - b, b - a, a ^ b, a.copy(), a.difference(list(b)), a.intersection(list(b)), a.symmetric_difference(list(b))]
        for change in (set.update, set.intersection_update, set.difference_update, set.symmetric_difference_update):
            changed = set(a)
            change(changed, b)
            changed.pop() if changed else changed.clear()
            changed.discard(8)
            changed |= {str(turn), turn * 32}
            changed.add(turn * 64)
            results.append(changed)
        orders.append([tuple(result) for result in results])
    print([hash(kind) % 1000 for kind in zip(*orders)])
show(lambda: {[1]}, lambda: {{1}}, lambda: set().pop(), lambda: {1}.remove(2), lambda: {1} | [2], lambda: {1} + {2}, lambda: {1}[0], lambda: [a.add(-n - 1) for n in a])
