"""The benchmark's inputs, made from fixed seeds so that every machine times the same bytes."""

import itertools
import random
from pathlib import Path


def write_generated_text(path: Path, size: int) -> None:
    """Lines of 5 to 15 words, drawn by Zipf's law from 200,000 made-up ones."""
    chance = random.Random(1)
    letters = "etaoinshrdlcumwfgypbvkjxqz"
    words = ["".join(chance.choices(letters, k=2 + min(rank.bit_length() // 2, 5) + chance.randrange(5)))
             for rank in range(200_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    with path.open("w") as out:
        while out.tell() < size:
            drawn = iter(chance.choices(words, cum_weights=weights, k=150_000))
            out.writelines(" ".join(itertools.islice(drawn, chance.randint(5, 15))) + "\n" for _ in range(10_000))


def write_repeated_text(source: Path, path: Path, size: int) -> None:
    """The source with single spaces between words, so that every tool splits it alike, repeated up to the size."""
    lines = (" ".join(line.split()) for line in source.read_text("utf-8", "replace").splitlines())
    text = "".join(f"{line}\n" for line in lines if line and line.isprintable()).encode()
    repeated = text * (size // len(text) + 1)
    path.write_bytes(repeated[:repeated.rindex(b"\n", 0, size) + 1])


def write_orders(path: Path, rows: int) -> None:
    """id,customer,product,cents, with ten orders for each customer on average and a thousand products."""
    chance = random.Random(2)
    with path.open("w") as out:
        out.writelines(f"{row},{chance.randrange(rows // 10)},item{chance.randrange(1000)},{chance.randrange(10**6)}\n"
                       for row in range(rows))


def write_customers(path: Path, rows: int) -> None:
    """customer,name,region"""
    chance = random.Random(3)
    with path.open("w") as out:
        out.writelines(f"{row},customer number {row},region{chance.randrange(20)}\n" for row in range(rows))


def write_links(path: Path, rows: int) -> None:
    """A page and a page that it links to. Low numbers are the popular ones."""
    chance = random.Random(4)
    pages = rows // 10
    with path.open("w") as out:
        out.writelines(f"{row % pages} {int(pages * chance.random() ** 3)}\n" for row in range(rows))
