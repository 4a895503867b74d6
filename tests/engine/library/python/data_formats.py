def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import csv
import io
import json
import logging
import string
import sys
import unicodedata
from collections import Counter, OrderedDict, defaultdict
from pprint import pformat, pprint

lines = ['a,"b,c","say ""é""",', "", '"two\n', 'lines",x"y"\r\n', ' "a", b', '"a"b,"open']
print(list(csv.reader(lines)), list(csv.reader(lines[4:5], skipinitialspace=True)), list(csv.reader(["1;'a;b'"], delimiter=";", quotechar="'", quoting=csv.QUOTE_NONNUMERIC)), list(csv.reader([r'a\,b,"c"'], escapechar="\\", quoting=csv.QUOTE_NONE)))
reader = csv.DictReader(io.StringIO("x,y\n1,2\n\n3\n4,5,6\n")); print(reader.fieldnames, list(reader), reader.line_num, next(csv.DictReader(["1\t2"], ["a", "b"], dialect="excel-tab")))
out = io.StringIO(); writer = csv.writer(out); writer.writerow([1, None, "a,b", 'q"', 2.5, "x\ny"]); writer.writerows([[""], []])
csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow([1, "a"]); named = csv.DictWriter(out, ["x", "y"]); named.writeheader(); named.writerow({"y": 1}); print([out.getvalue()])
value = json.loads(' {"b": [1, -0, 2.5e-3, 1E2, 123456789012345678901234567890, null, true, -Infinity], "a": {"s": "é\\n\\u00e9\\ud83d\\ude00\\/"}, "e": [], "o": {}} ')
print(value, json.dumps(value), json.dumps(value, sort_keys=True, ensure_ascii=False, separators=(",", ":")), json.dumps(value, indent=2), json.dumps({1: (2,), None: {3}}, default=list), json.load(io.StringIO("[{}]"), object_hook=len))
json.dump("text\x01\x7f", sys.stdout); print()
for text in ("", "{'a': 1}", '{"a" 1}', "[1 2]", "[1,]", '{"a": 1,}', '"open', "1\n2", "01", "-", "1.e3", '"\\x"', '"\\u12"', '"a\tb"'):
    show(lambda: json.loads(text))
rows = [("word number %d" % n, {"z": n, "a": [n] * n * 6}) for n in range(6)]
pprint(rows); pprint(rows[:2]); pprint(dict(rows[:4]), width=60, indent=2, sort_dicts=False); pprint(list(range(60)), compact=True, width=40); pprint(set(range(90, 100)), width=20); pprint((rows[5][0] * 9,))
pprint("the quick brown fox " * 6, width=50); pprint(Counter(string.ascii_lowercase[:4] + "cc"), width=20); pprint(defaultdict(int, b=1, a=2), width=20); pprint(OrderedDict(b=1, a=2), width=20); print(pformat({"b": 1, "a": ()}))
print([string.punctuation, string.printable, string.hexdigits, string.capwords("a  tale"), unicodedata.normalize("NFKD", "ﬁé").encode(), unicodedata.category("É"), unicodedata.combining("\u0301")])
logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(levelname)-7s %(name)s %(message)s"); logging.debug("hidden"); logging.info("%d rows", 3)
logging.getLogger("lab").setLevel("ERROR"); logging.getLogger("lab.part").warning("hidden"); logging.getLogger("lab.part").error("shown")
show(lambda: json.dumps({1}), lambda: json.dumps({(1,): 2}), lambda: json.loads({}), lambda: csv.reader([], delimiter="::"), lambda: next(csv.reader([b"a"])), lambda: named.writerow({"z": 1}), lambda: next(csv.reader(['"a"b'], strict=True)))
