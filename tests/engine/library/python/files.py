def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(type(error).__name__, error)


import codecs
import glob
import io
import os
import shutil
import sys
import tempfile

with open("notes.txt", "w", encoding="utf-8") as out:
    print(out.write("café\r\n"), out.name, out.mode); out.writelines(["two\r", "three"]); print("!", 4, file=out)
with open("notes.txt", "a") as out:
    out.write("last")
with open("notes.txt") as source:
    print([source.read(4), source.readline(), next(source)], source.readlines(), [source.read()]); source.seek(0); print(len(list(source)))
print(source.closed, open("notes.txt", "rb").readline(), list(open("notes.txt", newline="")), [open("notes.txt", encoding="latin-1").read(5), open("notes.txt", encoding="ascii", errors="ignore").read(4)])
for encoding in ("utf-8-sig", "latin-1", "cp1252", "utf-16"):
    with codecs.open("coded.txt", "w", encoding) as out:
        out.write("é\r\n"); out.write("b")
    print(open("coded.txt", "rb").read(), list(codecs.open("coded.txt", "r", encoding=encoding)), os.path.getsize("coded.txt"))
open("unclosed.txt", "w").write("kept"); print(open("unclosed.txt").read())
with open("both.txt", "w+") as both:
    both.write("abc"); both.seek(0); print(both.read(), both.tell())
memory = io.StringIO("a\nb"); print([memory.readline()], list(memory)); memory.write("c"); memory.seek(0); memory.write("é"); print([memory.getvalue()])
os.makedirs("out/inner"); os.makedirs("out", exist_ok=True); os.mkdir("empty"); os.rename("both.txt", "out/part-0"); open("out/inner/part-1", "x").close(); os.remove("unclosed.txt"); os.rmdir("empty")
print(sorted(os.listdir()), glob.glob("out/part-*"), glob.glob("*/inner/*"), list(os.walk("out")), os.path.exists("out"), os.path.isdir("out"), os.path.isfile("out"), os.path.isfile("notes.txt"))
for path in ("a/b.tar.gz", "/a/", ".hidden", "a//b/../c", "/", ""):
    print(os.path.split(path), os.path.splitext(path), [os.path.basename(path), os.path.dirname(path), os.path.normpath(path), os.path.join("x", path)], os.path.isabs(path))
print(os.path.abspath("out") == os.path.join(os.getcwd(), "out"), os.path.relpath("out/inner", "out/x"), os.sep)
os.environ["LAB_MODE"] = "on"; print(os.getenv("LAB_MODE"), os.environ.get("LAB_NOTHING", "off"))
scratch = tempfile.mkdtemp(prefix="lab"); print(os.listdir(scratch), os.path.basename(scratch)[:3]); shutil.rmtree(scratch); shutil.rmtree(scratch, ignore_errors=True); print(os.path.exists(scratch))
print(input("Word? "), [sys.stdin.readline()], list(sys.stdin), len(sys.argv), sys.maxsize, sys.version_info >= (3, 8), sys.version_info.major, sys.float_info.max); sys.stdout.write("written\n")
try:
    open("missing.txt")
except IOError as error:
    print(error.errno, error.strerror, error.filename, repr(error))
show(lambda: open("missing.txt"), lambda: open("out"), lambda: open("notes.txt", "x"), lambda: open("no/where.txt", "w"), lambda: open("notes.txt", "q"), lambda: source.read(), lambda: open("notes.txt").write("a"),
     lambda: open("new.txt", "w").read(), lambda: open("new.txt", "w").write(1), lambda: open("new.txt", "wb").write("a"), lambda: open("notes.txt", encoding="ascii").read(), lambda: os.mkdir("out"),
     lambda: os.rmdir("out"), lambda: os.remove("missing.txt"), lambda: os.listdir("notes.txt"), lambda: shutil.rmtree("missing"), lambda: open(None), input)
