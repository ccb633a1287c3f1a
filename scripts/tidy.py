#!/usr/bin/env python3
"""Runs clang-tidy on all that a build compiles, skipping what passed before. Usage: scripts/tidy.py BUILD_DIR"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1]).resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "fray" / "tidy"
# The build names warnings that only GCC has, and GCC 12's own stable_sort calls a deprecated function.
QUIET = ("-Wno-unknown-warning-option", "-Wno-deprecated-declarations")


def fingerprint(unit: dict[str, str]) -> str:
    """A hash of the checks and of each of the project's files that the unit is made of."""
    words = shlex.split(unit["command"])
    flags = words[: words.index("-o")]
    rule = subprocess.run([*flags, "-MM", unit["file"]], capture_output=True, text=True, check=True).stdout
    inputs = [ROOT / ".clang-tidy", *map(Path, shlex.split(rule.replace("\\\n", " "))[1:])]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs if not path.is_relative_to(BUILD))).hexdigest()


def passes(unit: dict[str, str]) -> bool:
    stamp = CACHE / fingerprint(unit)
    if stamp.exists():
        return True
    command = ["clang-tidy-19", "--quiet", "-p", str(BUILD), f"--config-file={ROOT / '.clang-tidy'}", unit["file"]]
    done = subprocess.run([*command, *(f"--extra-arg={flag}" for flag in QUIET)], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    listed = json.loads((BUILD / "compile_commands.json").read_text())
    # What fray_embed writes is data, not code.
    units = [unit for unit in listed if not unit["file"].endswith("_files.cpp")]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = sum(not passed for passed in pool.map(passes, units))
    print(f"clang-tidy: {len(units)} units, {failed} with findings")
    return 1 if failed or not units else 0


if __name__ == "__main__":
    sys.exit(main())
