def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import pickle
import re

line = "It's 10 o'clock, naïve café_2!"
print(re.split(r"\W+", line), re.split(r"(\d+)", line), re.split(r"\s*", "a b"), re.split(",| ", line, maxsplit=2), re.split(r"\b", "a b"), re.split(r"\W+", line, flags=re.A))
print(re.findall(r"[\w']+", line), re.findall(r"(\d)(\d)?", line), re.findall(r"(c)l", line), re.findall("x*", "axb"), re.findall(r"^\w+$", "a\nb\n", re.M), re.findall("É", line, re.I))
print(re.sub("[^a-z ]", "", line), re.sub(r"(\w+) (?P<n>\d+)", r"\g<n>\t\1\g<0>", line), re.sub(r"\d+", lambda m: str(int(m[0]) * 2), line, count=1), re.subn("x*", "-", "axb"))
found = re.search(r"(?P<word>ï\w+) (c)(z)?", line)
print(found, found.group(), found.group(1, 2), found["word"], found.groups("-"), found.groupdict(), found.span(2), found.start(), found.end(3), found.expand(r"\2"), found.string == line)
pattern = pickle.loads(pickle.dumps(re.compile(r"a{,2} b  # letters (", re.X | re.I)))
print(pattern, pattern.match("xAb", 1), pattern.fullmatch("abb"), pattern.search("xxab", 0, 3), pattern.groups, re.sub(pattern, "", "cab"), re.compile("(?P<a>.)").groupindex["a"])
print(re.match("b", "ab"), re.fullmatch("a|ab", "ab"), re.search(r"a\Z", "a\n"), re.search("a.b", "a\nb", re.S), re.findall(r"[][:]|\u00e9|[\s-]", "[é: -]"), [m.span() for m in re.finditer("é|a", line)], re.escape("a.b c_*é"))
show(lambda: re.compile("(a"), lambda: re.compile("a)"), lambda: re.compile("[a"), lambda: re.compile("*a"), lambda: re.compile(r"\p{L}"), lambda: re.sub("a", r"\2", "a"),
     lambda: re.sub("a", r"\d", "a"), lambda: re.split(" ", ["a"]), lambda: re.match("a", None), lambda: found.group(9), lambda: re.match("b", "a").group())
