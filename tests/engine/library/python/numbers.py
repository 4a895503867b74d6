def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


big = 2 ** 64
edge = 2 ** 63
for a in (7, -7, 0, True, 2.5, -0.0, edge - 1, -edge, big + 3):
    for b in (2, -3, -1, 0.75, big):
        print(a + b, a - b, a * b, a / b, a // b, a % b, a < b, a == b, divmod(a, b))
print(3 ** 40, (-2) ** 63, 2 ** -2, 0 ** 0, (-1) ** big, 9 ** 0.5, 3037000500 ** 2, 94906267 ** 2, -(-edge), abs(-edge))
print(1 << 62, 1 << 63, -1 << 63, big >> 3, -5 >> 1, -5 >> 200, 6 & 3, 6 | 3, 6 ^ 3, ~5, ~big, -big & 255, True & False, True | 2)
print(10 ** 30 / 7, 10 ** 400 / 10 ** 399, 2 ** 53 + 1 == 2.0 ** 53, big == 2.0 ** 64, {big: 1}[2.0 ** 64], big < float("inf"))
print(0.1 + 0.2, 1e16, 1e15, 123456789012345680.0, 1e-4, 1e-5, 1e22, 5e-324, -0.0, 1.5e300, float("nan"), float("-inf"), 100.0)
print([round(x) for x in (0.5, 1.5, 2.5, -0.5, 1e20)], round(2.675, 2), round(-0.004, 2), round(1234.5, -2), round(1250, -2), round(-1350, -2), round(7, 3))
print(int(" 42\n"), int("-0012"), int("+7"), int("1_000"), int("ff", 16), int("0x_1f", 0), int("0b11", 2), int("٤٢"), int(b"12"), int(-3.9), int(True), int("9" * 25), int())
print(float(" 1.5 "), float("1e3"), float(".5"), float("5."), float("-Infinity"), float("1_0.5"), float("1e999"), float("1e-999"), float(big), float())
print(bin(-5), oct(64), hex(big), pow(3, 200, 7), pow(3, -1, 7), pow(2, 3, -5), (255).bit_length(), (255).bit_count(), (2.0).is_integer(), (0.75).as_integer_ratio())
print(sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([1, 0.1, 0.2, 3]), sum([edge - 1, 1, 0.5]), sum([[1], [2]], []), sum([True, True]), sum([]))
print(bool(0.0), bool("0"), bool([]), bool(None), bool(big), float("nan") == float("nan"), (5).real, (5).denominator)
print([hash(x) for x in ("", "a", "é", "a€", "😀", "a long string of words", -1, 2 ** 61, -big, 1.0, 1.5, -0.1, 1e300, True, None)])
print([hash(x) for x in ((), (1, 2), ("a", (1.5, None)), b"bytes", frozenset([1, "a"]), range(3), float("inf"))])
show(lambda: 1 / 0, lambda: 1 // 0, lambda: 1 % 0, lambda: 1.0 / 0, lambda: 1.0 // 0, lambda: 1.0 % 0, lambda: 0 ** -1, lambda: 2.0 ** 9999,
     lambda: 1 << -1, lambda: 1.5 & 1, lambda: float(10 ** 400), lambda: str(10 ** 5000), lambda: int("age"), lambda: int("3.5"),
     lambda: int(""), lambda: int("1__0"), lambda: int("010", 0), lambda: int(None), lambda: int([1]), lambda: int(float("nan")), lambda: float("1,5"),
     lambda: float(None), lambda: round("1"), lambda: abs("1"), lambda: -"a", lambda: "a" + 1, lambda: 1 + "a", lambda: None * 2,
     lambda: "a" * 1.5, lambda: [1] + (2,), lambda: "a" ** 2, lambda: "a" < 1, lambda: (1, None) < (1, 2), lambda: sum(["a"]))
