import numpy as np

x = np.arange(4)
print(x, x - 0.2, 0.35 / 2 + x, x * 2, len(x), x[-1], x[1:], list(x[::-1].tolist()))
print(repr(x), repr(x / 4), np.arange(0, 1, 0.25), np.arange(10, 0, -3), np.linspace(0, 1, 5))
print(np.arange(40))
print(repr(np.arange(40) / 8))
bottom = np.zeros(3)
bottom += np.array([1, 2, 3])
print(bottom, np.ones(2), np.array([1, 2]) + np.array([10, 200]), x > 1, x[x > 1])
print(np.sum([1, 2, 3]), np.mean([0.1] * 20), np.std([1, 2, 4]), np.median([1, 5, 2, 9]), np.max(x), np.argmax([1, 9, 2]))
print(np.cumsum([1, 2, 3]), np.sqrt(16), np.log10([1, 10, 100]), np.round(2.675, 2), np.abs(-3))
