"""Times the commands of whoever runs Kith, once each, on a copy of a store that `benchmarks.scale` has grown.

python -m benchmarks.scale.operating --data-dir STORE [--reembed MODEL]

No server may be using the store. One runs on the copy, so no command waits for Neo4j to start.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.scale.load import LARGE, add_store_option
from harness.gateways import KITH, Served, environment


def timed(store: Path, *arguments: str) -> str:
    """Prints the command's time and largest resident size, which is never below this script's. Returns its output."""
    start = time.perf_counter()
    with subprocess.Popen(
        [KITH, *arguments],
        env=environment(KITH_DATA_DIR=str(store)),
        cwd=store.parent,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"`kith {' '.join(arguments)}` failed: {output}")
    print(
        f"| `kith {' '.join(arguments)}` | {time.perf_counter() - start:,.1f} | {usage.ru_maxrss >> 10:,} |", flush=True
    )
    return output


def main(source: Path, model: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store, large = shutil.copytree(source, Path(folder, "store")), ("--org", LARGE)
        print("| Command | Seconds | MB |\n|---|---|---|")
        start = time.perf_counter()
        with Served(Path(folder, "serve.log"), KITH_DATA_DIR=str(store)):
            print(f"| `kith serve`, until ready | {time.perf_counter() - start:.1f} | |")
            for arguments in (["doctor"], ["browser"], ["org", "list"], ["org", "set", LARGE, "--region", "US"]):
                timed(store, *arguments)
            timed(store, "key", "create", *large)
            key = next(word for word in timed(store, "key", "list", *large).split() if word.startswith("key_"))
            for arguments in (
                ["key", "expire", key, "2100-01-01", *large],
                ["key", "revoke", key, *large],
                ["demo"],
                ["check", *large],
                ["export", "large.jsonl", *large],
                ["scrub"],
                ["org", "delete", LARGE, "--yes"],
                ["import", "large.jsonl"],
                *([["reembed", "--model", model]] if model else []),
            ):
                timed(store, *arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_store_option(parser)
    parser.add_argument("--reembed", metavar="MODEL", help="also move the copy to this embedding model")
    given = parser.parse_args()
    main(given.data_dir, given.reembed)
