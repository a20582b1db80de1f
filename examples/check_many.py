"""Generate levels and keep those that can be beaten, on every core or on a Dask cluster.

python examples/check_many.py --count 200
python examples/check_many.py --count 200 --dask     # needs: pip install "dask[distributed]"
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

import surefoot as sf

COLUMNS, ROWS = 30, 8
BATCH = 1000  # `map` takes in all that it is given at once, so a million levels go in batches


def generate(seed: int) -> sf.Level:
    """Ledges of random heights with pits between them. Some cannot be crossed."""
    dice = random.Random(seed)
    heights = [1, 1, 1]
    while len(heights) < COLUMNS:
        heights += [0] * dice.randint(0, 6) + [dice.randint(1, 5)] * dice.randint(2, 4)
    rows = [["#" if ROWS - row <= height else "." for height in heights] for row in range(ROWS)]
    rows[-2][0] = "P"
    rows[-heights[-1] - 1][-1] = "G"
    return sf.from_text(["".join(row) for row in rows])


@contextmanager
def dask_executor() -> Iterator[Executor]:
    """For other machines, give `Client` your scheduler's address. Each worker needs Surefoot installed."""
    from dask.distributed import Client, LocalCluster

    # A search holds the interpreter's lock, so threads would gain nothing.
    cluster = LocalCluster(host="127.0.0.1", threads_per_worker=1, dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        yield client.get_executor(pure=False)


def main() -> None:
    parser = argparse.ArgumentParser(description="Generate levels, and keep those that can be beaten.")
    parser.add_argument("--count", type=int, default=20, help="how many levels to generate")
    parser.add_argument("--dask", action="store_true", help="use a local Dask cluster, not a process pool")
    args = parser.parse_args()

    verdicts: Counter[str] = Counter()
    kept = []
    with dask_executor() if args.dask else ProcessPoolExecutor() as executor:
        started = time.perf_counter()
        for first in range(0, args.count, BATCH):
            seeds = range(first, min(first + BATCH, args.count))
            levels = [generate(seed) for seed in seeds]
            for seed, report in zip(seeds, executor.map(sf.check, levels), strict=True):
                verdicts[report.verdict] += 1
                if report.verdict == "beatable":
                    kept.append(seed)
        seconds = time.perf_counter() - started
    print(f"{args.count} levels in {seconds:.1f} s: {dict(sorted(verdicts.items()))}")
    print("The first seeds that can be beaten:", *kept[:10])


if __name__ == "__main__":
    main()
