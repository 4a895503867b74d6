# Daily returns, volatility and the longest rising streak of each share.
from itertools import accumulate, groupby
from math import sqrt
import sys

from pyspark import SparkConf, SparkContext

USAGE = """usage: daily_returns.py [prices.csv]
  prices.csv has the columns symbol,date,open,close,volume"""


def analyse(days):
    closes = [close for _, close in sorted(days)]
    returns = [b / a - 1 for a, b in zip(closes[:-1], closes[1:])]
    mean = sum(returns) / len(returns)
    peaks = accumulate(closes, max)
    return dict(
        change=closes[-1] / closes[0] - 1,
        volatility=sqrt(sum((r - mean) ** 2 for r in returns) / (len(returns) - 1)),
        drawdown=min(c / p - 1 for c, p in zip(closes, peaks)),
        streak=max((len(list(run)) for up, run in groupby(returns, lambda r: r > 0) if up), default=0),
    )


def main(argv):
    if len(argv) > 1:
        print(USAGE, file=sys.stderr)
        return 2
    path = argv[0] if argv else "./data/co_stocks.csv"
    sc = SparkContext(conf=SparkConf().setAppName("Returns"))
    rows = sc.textFile(path).map(lambda l: l.split(",")).filter(lambda f: f[0].isupper())

    results = rows.map(lambda f: (f[0], (f[1], float(f[3])))).groupByKey().mapValues(analyse)
    template = "{symbol}: {change:+.2%} overall, volatility {volatility:.4f}, drawdown {drawdown:.1%}, streak {streak}"
    for symbol, figures in results.sortByKey().collect():
        print(template.format(symbol=symbol, **figures))

    day, volume = rows.map(lambda f: (f[1], int(f[4]))).reduceByKey(lambda a, b: a + b).max(lambda x: x[1])
    print(f"Busiest day: {day} with {volume:,} shares")
    sc.stop()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
