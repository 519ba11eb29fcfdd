#!/usr/bin/env python3
"""Writes a CUDA program of random race-free kernels, each of which prints a hash of its results.

Kernel N depends only on N, so `random_kernels.py N 1` reproduces it alone. A change to the
generator may change every kernel, so a kernel that is worth keeping becomes a test of its own.
"""
import argparse
import itertools
import random

from random_addresses import Addresses
from random_expressions import Expressions, is_exact
from random_locks import Locks
from random_protocols import Protocols
from random_ptx import Ptx
from random_statements import FULL, Statements

BLOCKS = [(32, 1, 1), (64, 1, 1), (128, 1, 1), (256, 1, 1), (1, 1, 1), (7, 1, 1), (45, 1, 1),
          (100, 1, 1), (16, 16, 1), (16, 4, 1), (8, 8, 2), (32, 3, 1), (48, 2, 1), (5, 9, 1),
          (7, 5, 3), (18, 6, 1), (4, 8, 1), (1, 40, 1), (24, 4, 1)]
# The share of the kernels that may use each feature.
FEATURES = {"barriers": 0.4, "warps": 0.3, "exits": 0.3, "atomics": 0.3, "arrays": 0.3,
            "jumps": 0.4, "locks": 0.35, "flags": 0.2, "grid": 0.12, "named": 0.25,
            "libcudacxx": 0.1, "volatile": 0.2, "aggregates": 0.25, "ptx": 0.3}
# A kernel gets one of these numbers of statements. Most are small, since compiling them is the
# whole cost of a run.
SIZES = [1, 2, 2, 2, 3, 3, 4, 10]


class Kernel(Expressions, Statements, Locks, Protocols, Addresses, Ptx):
    def __init__(self, seed, most_statements):
        outline = random.Random(seed)
        self.seed = seed
        self.block = outline.choice(BLOCKS)
        self.remaining = min(outline.choice(SIZES), most_statements)
        uses = {name for name, share in FEATURES.items() if outline.random() < share}
        if "libcudacxx" in uses:
            uses.add("barriers")
        super().__init__(seed, self.block[0] * self.block[1] * self.block[2], uses)
        self.shares = bool(uses & {"barriers", "atomics"})
        self.prologue = [f"SHARED({self.threads});"] if self.shares else []
        self.locals = [] if self.shares else ["const unsigned *shared = in;"]
        self.global_words = 0
        self.next_barrier_id = 1
        self.cycles = 0  # The loops and goto graphs around the statement that is being written.
        self.may_exit = False  # Whether a thread may have exited by the end of that statement.
        self.text = self.definition()

    def statement(self, depth, together):
        self.remaining -= 1
        if self.remaining < 0 and self.chance(0.7):
            return self.simple()
        choices = [self.simple] * 2
        if depth < 3 and self.remaining > 0:
            choices += [lambda: self.loop(depth, together), lambda: self.branch(depth, together)]
            if "jumps" in self.uses and depth < 2:
                choices += [lambda: self.goto_graph(depth, together)] * 4
                choices.append(lambda: self.switch(depth))
        if "locks" in self.uses and self.cycles < 3:
            choices += [lambda: self.critical_section(depth, together)] * 4
            choices += [self.semaphore, lambda: self.lock_free_update(together)]
        if "aggregates" in self.uses:
            choices += [lambda: self.through_aggregate(together)] * 3
        if together and "barriers" in self.uses:
            choices += [self.barrier] * 3
        if together and "warps" in self.uses:
            choices += [lambda: self.collective(FULL)] * 2
        if together and not self.may_exit:
            choices += self.protocols(whole_grid=depth == 0)
        if self.may_exit:
            choices += [
                lambda: f"if ({self.condition(1)} && (in[g] & 3)) {{ FINISH; return; }}"] * 2
        return self.pick(*choices)

    def statements(self, depth, together):
        return "\n".join(self.statement(depth, together) for _ in range(self.pick(1, 1, 2)))

    def definition(self):
        body = []
        while self.remaining > 0:
            # Protocols count on every thread, so exits begin only after the last of them.
            self.may_exit |= "exits" in self.uses and self.chance(0.5)
            body.append(self.statement(0, True))
        return "\n".join([
            f"__global__ void kernel{self.seed}(PARAMETERS) {{", "VARIABLES;", *self.locals,
            *self.prologue, "__syncthreads();" if self.prologue else "", *body, "FINISH;",
            "FINISH_BINS;" if "atomics" in self.uses and not self.may_exit else "", "}"])


def program(seeds, most_statements=max(SIZES)):
    kernels = [Kernel(seed, most_statements) for seed in seeds]
    lines = ['#include "random_kernels.h"']
    if any("cuda::" in kernel.text for kernel in kernels):
        lines += ["#include <cuda/atomic>", "#include <cuda/barrier>"]
    lines += [kernel.text for kernel in kernels]
    lines += ["int main(int argc, char **argv) {", "  const Runner run(argc, argv);"]
    lines += [f"  run({kernel.seed}, kernel{kernel.seed}, dim3{kernel.block},"
              f" {kernel.global_words + 1});" for kernel in kernels]
    return "\n".join(lines + ["}", ""])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--exact", action="store_true",
                        help="pass over the kernels whose hash may differ from a GPU's")
    parser.add_argument("--most-statements", type=int, default=max(SIZES))
    args = parser.parse_args()
    seeds = (seed for seed in itertools.count(args.first) if is_exact(seed) or not args.exact)
    print(program(itertools.islice(seeds, args.count), args.most_statements), end="")


if __name__ == "__main__":
    main()
