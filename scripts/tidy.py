#!/usr/bin/env python3
"""Runs clang-tidy on the sources below the given paths (default: all), skipping those that passed before.

Usage: scripts/tidy.py BUILD_DIR [PATH...]
"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "fray" / "tidy"


def fingerprint(unit: dict[str, str]) -> str:
    """A hash of the checks, the source and each of the project's headers that it includes."""
    words = shlex.split(unit["command"])
    flags = words[: words.index("-o")]
    rule = subprocess.run([*flags, "-MM", unit["file"]], capture_output=True, text=True, check=True).stdout
    inputs = [ROOT / ".clang-tidy", *map(Path, shlex.split(rule.replace("\\\n", " "))[1:])]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in inputs)).hexdigest()


def passes(build: Path, unit: dict[str, str]) -> bool:
    stamp = CACHE / fingerprint(unit)
    if stamp.exists():
        return True
    command = ["clang-tidy-19", "--quiet", "-p", str(build), "--extra-arg=-Wno-unknown-warning-option", unit["file"]]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1])
    wanted = [Path(path).resolve() for path in sys.argv[2:]] or [ROOT / name for name in ("src", "tests", "bench")]
    listed = json.loads((build / "compile_commands.json").read_text())
    units = [unit for unit in listed if any(Path(unit["file"]).is_relative_to(path) for path in wanted)]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = sum(not passed for passed in pool.map(lambda unit: passes(build, unit), units))
    print(f"clang-tidy: {len(units)} files, {failed} with findings")
    return 1 if failed or not units else 0


if __name__ == "__main__":
    sys.exit(main())
