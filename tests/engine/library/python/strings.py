def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


for text in ("  The cat, the hat.\t\n", "naïve café — Straße ΟΔΟΣ", "", "a,b,,c,", "it's 3rd-rate"):
    print(len(text), text.split(), text.split(","), text.split(None, 1), text.rsplit(None, 1), text.rsplit(",", 2), text.split(", "))
    print([text.strip(), text.lstrip(), text.rstrip(), text.strip("n,Σ "), text.lower(), text.upper(), text.title(), text.capitalize(), text.casefold()])
    print([text[:3], text[-4:], text[::-1], text[2:11:3], text[9:2:-2], text[50:], text[-50:2]], text.partition(" "), text.rpartition(","))
    print(text.find("a"), text.rfind("a"), text.find("a", 3, -2), text.find("", 99), text.count("a"), text.count(""), text.startswith(("a", "n")), text.endswith("Σ"))
    print([text.replace("a", "<>"), text.replace("a", "", 1), text.replace("", "."), text.removeprefix("a,"), text.removesuffix("rate"), text.expandtabs(4)])
for text in ("abc", "Abc Def", "ABC1", "123", "²", "½", " \t", "", "é", "_x1", "a\n"):
    print(*[int(test(text)) for test in (str.isalpha, str.isdigit, str.isdecimal, str.isnumeric, str.isalnum, str.isspace, str.islower,
                                         str.isupper, str.istitle, str.isascii, str.isidentifier, str.isprintable)], repr(text.swapcase()))
print(["ab".center(5, "*"), "abc".center(6), "é".ljust(3, "·"), "ab".rjust(1), "-42".zfill(6), "x" * 3, 2 * "é", "x" * -1])
print("a\nb\r\nc\rd\u2028e\n".splitlines(), "a\n\nb".splitlines(True), "a\u00a0b\x1cc".split(), "-".join("abc"), ", ".join(str(n) for n in range(3)))
print("a.b!c".translate(str.maketrans("ab", "xy", ".!")), "abc".translate(str.maketrans({"a": "AA", "b": None})), "cat" in "concatenate", ord("€"), chr(955))
print(["it's", 'say "hi"', "'\"", "\\\n\x00\x7f\xa0\u200b😀"], ascii("é€😀"), sorted(["b", "B", "é", "a", "😀", "\uffff"]), list(reversed("né")))
word = "añb" * 9
print("".join(word[i] for i in range(len(word) - 1, -1, -4)), word.index("b", 20), word.rindex("ñ"))
data = "né €".encode()
print(data, len(data), data[1], data[1:3], list(data), data.decode(), data.split(), data.upper(), data.hex(), b"a" + b"b" * 2, b"n" in data, 32 in data)
print(b",".join([b"a", b"b"]), b" a ".strip(), bytes(2), bytes([65]), bytes("é", "latin-1"), str(b"a"), str(data, "ascii", "ignore"), b"a" < b"b", b"a" == "a")
print("é€".encode("cp1252"), "é€".encode("ascii", "replace"), "é€".encode("ascii", "xmlcharrefreplace"), "é".encode("utf-16"), "é".encode("utf-8-sig"))
print(b"\xe9t\xe2\x82".decode(errors="replace"), b"\xe9".decode("ISO-8859-1"), b"\xfe\xff\x00a".decode("utf-16"), b"\xff".decode(errors="backslashreplace"), b"\xc4".decode("cp1251"))
show(lambda: "abc"[3], lambda: "abc"["a"], lambda: "a".split(""), lambda: "a".index("b"), lambda: ",".join([1]), lambda: ",".join(5), lambda: 1 in "a",
     lambda: "a".startswith(["a"]), lambda: ord("ab"), lambda: chr(-1), lambda: b"caf\xe9 x".decode(), lambda: b"\xff".decode(), lambda: b"\xe2\x82".decode(),
     lambda: b"\x81".decode("cp1252"), lambda: b"\xe9".decode("ascii"), lambda: "aé".encode("ascii"), lambda: "€€a".encode("latin-1"),
     lambda: "a".encode("nothing"), lambda: b"a b".split(" "), lambda: b"a" + "b", lambda: "a".decode())
long, longer = "é" * 700 + "ab", "né" * 900
print(len(long), long[700], len(longer), len(long), long[699], longer.find("é", 1798), long.find("b", 5), len(long.center(705)))
