def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


for spec in ("", "8", "<8", "^+9", "08", "*=8", ",", "012,", "_x", "#x", "#010b", "X", "#o", " d", ".2f", "e", "%"):
    print([format(n, spec) for n in (0, 255, -1234567, True, 10 ** 20)])
for spec in ("10", ".3", ".0f", "#.0f", "+.2f", "z.1f", "012,.2f", ",", ".2e", "E", "g", ".3g", "#.3g", ".10G", ".1%", "<8.2f", ".17"):
    print([format(x, spec) for x in (0.0, -0.04, 2.5, 123.0, 1234567.891, 1e-7, 1e16, float("inf"), float("nan"))])
print([format("né", spec) for spec in ("5", ">5", "·^5", ".1", "05", "5s")], format(65, "c"), format(None), format([1]))
name, width = "Ada", 7
print(f"{name!r:>{width}}|{width=}|{{}}|{1 / 3:.{width}f}|{'é'!a}|{(1, 2)}")
print("{} {}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{x[0]} {y[k]} {z.real!r:>4}".format(x=[5], y={"k": 6}, z=7), "{:{}.{}f}{{}}".format(2.5, 7, 2), "{a}".format_map({"a": 1}))
print("%s %r %a|%5s|%-5s|%.2s|%c%c|%%" % ("é", "é", "é", "ab", "ab", "abc", 65, "z"), "%s" % [1], "%s" % ((1, 2),), "%s" % {"a": 1})
print("%d %i %5d|%-5d|%05d|%+d|% d|%.3d|%x %#X %o|%d" % (1, 2.9, 3, 4, -5, 6, 7, 8, 255, 255, 8, True))
print("%f %.2f %8.3f|%-8.1f|%08.2f|%e %g %G|%*d|%.*f" % (1, 2.675, 3.14159, 4, -5.5, 12345.678, 1e-5, 1e20, 4, 2, 1, 0.25), "%(a)s %(b)03d" % {"a": 1, "b": 2})
print(1, 2, sep="-", end="!\n")
show(lambda: format("a", "d"), lambda: format("1.5", ".2f"), lambda: format(1.5, "d"), lambda: format(1, ".2"), lambda: format(1, "5.f"), lambda: format(1, "abc"),
     lambda: format("a", "+"), lambda: format("a", ","), lambda: format(None, "5"), lambda: format((1,), ">5"), lambda: "{} {}".format(1), lambda: "{a}".format(),
     lambda: "{0} {}".format(1), lambda: "{".format(), lambda: "}".format(), lambda: "{!x}".format(1), lambda: "%d" % "1", lambda: "%f" % "1", lambda: "%x" % 1.5,
     lambda: "%s %s" % 1, lambda: "%s" % (1, 2), lambda: "7" % 2, lambda: "50%" % (), lambda: "%y" % 1, lambda: "%(a)s" % 1)
