import argparse
from pathlib import Path

folder = Path("./data//") / "raw"
notes = folder.joinpath("notes.v1.txt")
folder.mkdir(parents=True); folder.mkdir(exist_ok=True)
print(notes, [notes, Path(), Path("/a").parent, "x" / folder], notes.name, notes.stem, notes.suffix, notes.parent == folder, notes.exists(), notes.as_posix())
print(notes.write_text("café", encoding="latin-1"), notes.read_text("latin-1"), notes.open("rb").read(), len(open(notes, "rb").read()), notes.is_file(), folder.is_dir())
print(list(folder.iterdir()), list(Path("data").glob("*/*.txt")), sorted([notes, folder]), notes.resolve() == Path.cwd() / notes == notes.absolute())

parser = argparse.ArgumentParser(description="Counts words.")
parser.add_argument("source", help="what to read")
parser.add_argument("output", nargs="?", default="out")
parser.add_argument("-n", "--top-words", type=int, default="10")
parser.add_argument("--order", choices=["up", "down"], dest="way")
parser.add_argument("--skip", nargs="+")
parser.add_argument("-v", action="store_true")
print(parser.parse_args(["a.txt"]))
print(vars(parser.parse_args(["-n", "-3", "a.txt", "there", "--order=up", "-v", "--skip", "the", "of"])))
print(parser.parse_known_args(["a.txt", "b", "c"]))
