#!/usr/bin/env python3
"""Builds many random kernels, runs them on several engines, and lists the seeds that fail.

A seed fails if it does not build, crashes, hangs, or prints another hash than on the first engine
or than --expect gives. Kernels that the SIMD engine leaves to fibers are counted by reason.
To record a GPU's hashes, use nvcc with `--engines default,default --record FILE`.
"""
import argparse
import contextlib
import os
import re
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_expressions import is_exact
from random_kernels import SIZES, program

INPUTS = Path(__file__).resolve().parent
ENGINES = {
    "default": {},
    "fibers": {"CUCC_ENGINE": "fibers"},
    "shuffle": {"CUCC_SCHEDULE": "shuffle"},
    "simd": {"CUCC_ENGINE": "simd"},
    "avx2": {"CUCC_ENGINE": "simd", "CUCC_CPU": "x86-64-v3"},
    "specialised": {"CUCC_ENGINE": "specialised"},
}
HASH = re.compile(r"^kernel (\d+): ([0-9a-f]{8})$", re.M)
FALLBACK = re.compile(r"^cucc: kernel \S*?kernel(\d+).* runs on fibers: (.*)\n", re.M)


class PastDeadline(Exception):
    pass


def parse_hashes(text):
    return {int(seed): value for seed, value in HASH.findall(text)}


def execute(command, settings, seconds, deadline):
    """Runs a command. One that is out of time ends, with its children, as if by SIGALRM."""
    left = deadline - time.monotonic()
    with subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, errors="replace", process_group=0) as process:
        try:
            output = process.communicate(timeout=min(seconds, left))
            return process.returncode, *output
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            if left < seconds:
                raise PastDeadline from None
            return -signal.SIGALRM, *process.communicate()


def describe(status, stdout, stderr):
    """Returns the kind of a failure, and the line of its output that says most."""
    lines = FALLBACK.sub("", stderr).splitlines()
    detail = next((line for line in lines if "error" in line.lower()), lines[0] if lines else "")
    if status == -signal.SIGALRM:
        return "hangs", detail
    if error := re.search(r"^CUDA error: (\w+)", stdout, re.M):
        return f"fails with {error[1]}", detail
    ending = signal.Signals(-status).name if status < 0 else f"status {status}"
    return f"ends with {ending}", detail


class Batch:
    """The kernels of one program, and what became of them."""

    def __init__(self, args, deadline):
        self.args = args
        self.deadline = deadline
        self.checked = 0
        self.hashes = {}
        self.failures = []
        self.fallbacks = []

    def fail(self, seed, kind, detail):
        self.failures.append((kind, seed))
        print(f"seed {seed}: {kind}{detail and ': '}{detail[:200]}\n", end="", flush=True)

    def run(self, executable, seeds, engine):
        """Returns the hashes. After a kernel that ends the program, it goes on with the next."""
        hashes = {}
        while seeds:
            status, stdout, stderr = execute(
                [executable, str(seeds[0]), str(self.args.timeout)],
                ENGINES[engine] | {"CUCC_CACHE_DIR": ""}, self.args.timeout * (len(seeds) + 1),
                self.deadline)
            hashes |= parse_hashes(stdout)
            self.fallbacks += [(reason, int(seed)) for seed, reason in FALLBACK.findall(stderr)]
            missing = [seed for seed in seeds if seed not in hashes]
            if missing or status:
                kind, detail = describe(status, stdout, stderr)
                self.fail(missing[0] if missing else seeds[-1],
                          f"{engine} {kind}{'' if missing else ' at exit'}", detail)
            seeds = missing[1:]
        return hashes

    def check(self, seeds, folder):
        """Runs the seeds, and returns whether they build. A program that does not is halved."""
        source, executable = folder / "kernels.cu", folder / "kernels"
        source.write_text(program(seeds, self.args.most_statements))
        status, stdout, stderr = execute(
            [self.args.compiler, "-w", *shlex.split(self.args.flags), "-I", INPUTS,
             "-I", INPUTS.parents[1] / "support", source, "-o", executable],
            {"TMPDIR": str(folder)}, 60 + len(seeds), self.deadline)
        if status == 0:
            for engine in self.args.engines:
                for seed, value in self.run(executable, seeds, engine).items():
                    self.compare(seed, engine, value)
            self.checked += len(seeds)
            return True
        kind, detail = describe(status, stdout, stderr)
        middle = len(seeds) // 2
        if len(seeds) == 1:
            self.fail(seeds[0], f"the build {kind}", detail)
            self.checked += 1
        elif all([self.check(half, folder) for half in (seeds[:middle], seeds[middle:])]):
            self.fail(seeds[0], f"the build of {len(seeds)} kernels together {kind}", detail)
        return False

    def compare(self, seed, engine, value):
        first = self.hashes.setdefault(seed, value)
        expected = self.args.expect.get(seed) if is_exact(seed) else None
        if expected and value != expected:
            self.fail(seed, f"{engine} differs from the recording", f"{value}, not {expected}")
        elif not expected and value != first:
            self.fail(seed, f"{engine} differs", f"{value}, not {first}")


def check_batch(args, seeds, deadline):
    batch = Batch(args, deadline)
    if time.monotonic() < deadline:
        with tempfile.TemporaryDirectory() as folder, contextlib.suppress(PastDeadline):
            batch.check(seeds, Path(folder))
    return batch


def print_groups(title, pairs):
    groups = defaultdict(set)
    for kind, seed in pairs:
        groups[kind].add(seed)
    print(f"{title}: {len({seed for _, seed in pairs})} kernels")
    for kind, seeds in sorted(groups.items()):
        examples = " ".join(map(str, sorted(seeds)[:10]))
        print(f"{len(seeds):7}  {kind}: {examples}{' ...' if len(seeds) > 10 else ''}")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--engines", type=lambda text: text.split(","), default="fibers,simd,avx2",
                        help=f"some of {', '.join(ENGINES)} (default: %(default)s)")
    parser.add_argument("--flags", default="-arch=sm_80", help="as in --flags='-arch=sm_80 -G'")
    parser.add_argument("--batch", type=int, default=150, help="kernels in a program")
    parser.add_argument("--most-statements", type=int, default=max(SIZES),
                        help="smaller kernels compile faster")
    parser.add_argument("--timeout", type=int, default=20, help="seconds for one kernel")
    parser.add_argument("--deadline", type=float, default=float("inf"),
                        help="stop after this many seconds, and count only the finished batches")
    parser.add_argument("--record", type=Path, help="write the first engine's hashes here")
    parser.add_argument("--expect", type=argparse.FileType(),
                        help="a recording that the exact kernels must match")
    args = parser.parse_args()
    args.expect = parse_hashes(args.expect.read()) if args.expect else {}
    if unknown := set(args.engines) - set(ENGINES):
        parser.error(f"unknown engines: {', '.join(sorted(unknown))}")
    return args


def main():
    args = parse_arguments()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    start = time.monotonic()
    seeds = range(args.first, args.first + args.count)
    with ThreadPoolExecutor(args.jobs) as pool:
        batches = list(pool.map(
            lambda i: check_batch(args, seeds[i:i + args.batch], start + args.deadline),
            range(0, len(seeds), args.batch)))

    if args.record:
        hashes = sorted(item for batch in batches for item in batch.hashes.items())
        args.record.write_text("".join(f"kernel {seed}: {value}\n" for seed, value in hashes))
    checked = sum(batch.checked for batch in batches)
    failures = [failure for batch in batches for failure in batch.failures]
    print(f"Checked {checked} of {args.count} kernels on {', '.join(args.engines)} in"
          f" {time.monotonic() - start:.0f} s.")
    print_groups("Left to fibers", [entry for batch in batches for entry in batch.fallbacks])
    print_groups("Failed", failures)
    return 1 if failures or not checked else 0


if __name__ == "__main__":
    sys.exit(main())
