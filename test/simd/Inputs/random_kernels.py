#!/usr/bin/env python3
"""Writes a CUDA program of random race-free kernels, each of which prints a hash of its results.

Kernel N depends only on N, so `random_kernels.py N 1` reproduces it alone.
"""
import random
import sys

BLOCKS = [(32, 1, 1), (64, 1, 1), (128, 1, 1), (256, 1, 1), (1, 1, 1), (7, 1, 1), (45, 1, 1),
          (100, 1, 1), (16, 16, 1), (16, 4, 1), (8, 8, 2), (32, 3, 1), (48, 2, 1), (5, 9, 1),
          (7, 5, 3), (18, 6, 1), (4, 8, 1), (1, 40, 1), (24, 4, 1)]
INTEGERS = ["u0", "u1", "u2", "u3", "wide", "half", "byte"]
REALS = ["f0", "f1", "d0"]
INPUTS = ["in", "in", "in", "in8", "in16", "in64"]
FULL = "0xffffffffu"


class Kernel:
    def __init__(self, seed):
        self.seed = seed
        self.random = random.Random(seed)
        self.block = self.random.choice(BLOCKS)
        self.threads = self.block[0] * self.block[1] * self.block[2]
        self.uses = {name for name in ["barriers", "warps", "exits", "atomics", "arrays", "jumps"]
                     if self.random.random() < 0.5}
        self.counters = []
        self.names = 0

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def number(self, low, high):
        return self.random.randint(low, high)

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def uniform(self):
        return self.pick("bid", "n", "k", str(self.number(1, 40)), "(int)(in[bid] & 15)")

    def index(self, depth=0):
        """A small int that is not negative, of the kinds that addresses are made from."""
        if depth >= 2 or self.random.random() < 0.3:
            return self.pick("t", "t", "g", "g", "tx", "ty", "lane", self.uniform, *self.counters)
        a, c = self.index(depth + 1), self.pick(1, 2, 3, 4, 5, 8, 16, 17, 32, 48)
        return self.pick(
            f"({a} + {c})", f"({a} * {self.number(2, 5)})", f"({a} / {c})", f"({a} % {c})",
            f"({a} ^ {c})", f"({a} & {c - 1})", f"({a} & ~{c - 1})", f"({a} >> {c % 6})",
            f"({a} | {c})", f"({a} / k)", f"({a} % n)", f"({a} ^ k)", f"({a} & (k - 1))",
            f"min({a}, n)", f"max({a} - {c}, 0)", f"({self.threads} - t + {c})",
            "(ty * k + tx)", lambda: f"({a} + {self.index(depth + 1)})")

    def load(self):
        array = self.pick(*INPUTS)
        offset = self.number(1, 9)
        return self.pick(
            lambda: f"{array}[{self.index()}]",
            lambda: f"{array}[(unsigned){self.index()}]",
            lambda: f"{array}[(size_t){self.index()} + {offset}]",
            lambda: f"{array}[{self.pick(*INTEGERS)} & 1023]",
            lambda: f"{array}[(unsigned char)(t + {self.number(200, 255)})]",
            f"(t >= {offset} ? {array}[(unsigned)t - {offset}u] : 0)",
            f"(g >= k ? {array}[g - k] : 1)",
            lambda: f"fold(((const uint4 *)in)[{self.index()}])",
            lambda: f"fold(((const uint3 *)in)[{self.index()}])",
            lambda: f"fold(((const uchar4 *)in)[{self.index()}])",
            f"alias[{self.number(0, 3)} * total + g]",
            lambda: f"shared[{self.index()} % {self.threads}]",
            lambda: f"local[{self.integer(2)} % 6]" if "arrays" in self.uses else "u0",
            lambda: f"params.table[{self.index()} % 8]")

    def integer(self, depth=0):
        if depth >= 2 or self.random.random() < 0.25:
            if depth < 2 and self.random.random() < 0.5:
                return f"(unsigned){self.load()}"
            return f"(unsigned){self.pick(*INTEGERS, self.index, self.uniform)}"
        a, b = self.integer(depth + 1), self.integer(depth + 1)
        return self.pick(
            f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} ^ {b})", f"({a} << ({b} & 63))",
            # A constant divided by a constant zero has no value on a GPU either.
            f"(({a} + 0 * t) / ({b} & 15))", f"(unsigned)((int){a} % (int){b})", f"({a} % 7)",
            f"(unsigned)((int){a} >> ({b} & 63))", f"min({a}, {b})", f"(unsigned)__popc({a})",
            f"(unsigned)(wide / ({b} | 1))", f"__umulhi({a}, {b})", f"outlined({a}, {b})",
            lambda: f"({self.condition(depth + 1)} ? {a} : {b})",
            lambda: f"({self.pick('unsigned)(int', 'unsigned')})({self.real(depth + 1)} * 1e7f)")

    def real(self, depth=0):
        if depth >= 2 or self.random.random() < 0.3:
            return self.pick(*REALS, lambda: f"(float)({self.integer(2)} & 1023)", "0.37f")
        a, b = self.real(depth + 1), self.real(depth + 1)
        return self.pick(f"({a} * 0.5f + {b})", f"({a} - {b})", f"({a} / ({b} + 1.5f))",
                         f"fminf({a}, {b})", f"sqrtf(fabsf({a}))", f"floorf({a})",
                         f"expf(-fabsf({a}))", f"atanf({a})")

    def condition(self, depth=0):
        compare = self.pick("<", "<", ">=", ">", "<=", "==", "!=")
        return self.pick(
            lambda: f"({self.index()} {compare} {self.uniform()})",
            lambda: f"({self.index()} {compare} {self.pick(0, 1, 16, 31, 32, 64)})",
            lambda: f"(({self.integer(depth + 1)} & {self.pick(1, 3, 8)}) != 0)",
            lambda: f"({self.uniform()} {compare} {self.uniform()})",
            lambda: f"({self.real(2)} {compare} {self.real(2)})",
            lambda: f"(g < n && {self.condition(2)})")

    def simple(self):
        value, row = self.integer(), self.number(0, 3)
        choices = [f"{self.pick(*INTEGERS)} {self.pick('=', '+=', '^=')} {value};"] * 5 + [
            lambda: f"{self.pick(*REALS)} = {self.real()};",
            f"wide = wide * 31 + ((unsigned long long){value} << 20);",
            f"out[{row} * total + g] += {value};",
            f"out[{4 + row} * total + total - 1 - g] ^= {value};",
            f"out[8 * total + g * 3 + {row % 3}] = {value};",
            f"((uint4 *)(out + 12 * total))[g] = make_uint4({value}, u1, u2, u3);",
            f"((unsigned char *)(out + 16 * total))[{row} * total + g] += {value};",
            f"((unsigned short *)(out + 17 * total))[g * 2 + {row % 2}] += {value};",
            f"out[18 * total + g * 7 + {row}] += {value};"]
        if "arrays" in self.uses:
            choices.append(lambda: f"local[{self.pick(self.index, self.integer)} % 6] += {value};")
        if "atomics" in self.uses:
            place = self.pick("0", "bid % 8", lambda: f"{self.integer(1)} % 8")
            choices += [f"atomicAdd(&sums[{place}], {value});",
                        f"atomicMax(&sums[8 + {place}], {value});",
                        f"atomicXor(&bins[{place}], {value});"]
        return self.pick(*choices)

    def collective(self, mask):
        target, value = self.pick(*INTEGERS[:4]), self.integer(1)
        source = self.pick(f"lane ^ {self.number(1, 31)}", "lane + 1", "k", self.index, "u1")
        return self.pick(
            f"{{ int from = ({source}) & 31; unsigned there = __ballot_sync({mask}, 1);"
            f" unsigned got = __shfl_sync({mask}, {value}, from);"
            f" if (there >> from & 1) {target} += got; }}",
            lambda: f"{target} ^= __ballot_sync({mask}, {self.condition()});",
            lambda: f"{target} += __all_sync({mask}, {self.condition()});",
            f"{target} += __reduce_{self.pick('add', 'min', 'xor')}_sync({mask}, {value});",
            f"{target} += __match_any_sync({mask}, {value} & 3);")

    def loop(self, depth, together):
        i = self.fresh("i")
        same_trips = self.random.random() < 0.5
        if same_trips:
            head = f"for (int {i} = 0; {i} < {self.pick(3, 'k % 4', 'bid + 1')}; ++{i})"
        else:
            head = self.pick(
                f"for (int {i} = t; {i} < n; {i} += {self.threads + 60})",
                f"for (int {i} = g; {i} < 2 * n; {i} += total + 100)",
                lambda: f"for (int {i} = {self.integer(1)} % 5; {i} > 0; --{i})")
        self.counters.append(i)
        together = together and same_trips
        label = self.fresh("after")
        body = self.statements(depth + 1, together)
        if not together and self.random.random() < 0.6:
            jump = self.pick("break", "continue", f"goto {label}")
            body += f"\nif {self.condition()} {jump};\n{self.statements(depth + 1, False)}"
        self.counters.pop()
        return f"{head} {{\n{body}\n}}\n{label}:;"

    def branch(self, depth, together):
        if together and self.random.random() < 0.4:
            test = f"({self.uniform()} % 3 != 1)"
        elif together and "warps" in self.uses and self.random.random() < 0.4:
            mask, taken = self.fresh("mask"), self.fresh("taken")
            return (f"{{ bool {taken} = {self.condition()};"
                    f" unsigned {mask} = __ballot_sync({FULL}, {taken});\n"
                    f"if ({taken}) {{ {self.simple()}\n{self.collective(mask)} }} }}")
        else:
            test, together = self.condition(), False
        text = f"if {test} {{\n{self.statements(depth + 1, together)}\n}}"
        if self.random.random() < 0.5:
            text += f" else {{\n{self.statements(depth + 1, together)}\n}}"
        return text

    def switch(self, depth):
        cases = "".join(f"case {label}: {{ {self.statements(depth + 1, False)} }}"
                        f" {self.pick('break;', '')}\n" for label in range(3))
        return f"switch ({self.integer(1)} % 5) {{\n{cases}}}"

    def tangle(self):
        """A loop with two entries."""
        fuel, top, middle = self.fresh("fuel"), self.fresh("top"), self.fresh("middle")
        return (f"{{ int {fuel} = {self.index()} % 4; if {self.condition()} goto {middle};\n"
                f"{top}: {self.simple()}\n{middle}: {self.simple()}\n"
                f"if ({fuel}-- > 0) goto {top}; }}")

    def barrier(self):
        cell = self.pick("t", f"{self.threads - 1} - t", f"(t + 5) % {self.threads}")
        guard = self.pick("", "", "if (t < k) ", "if (t >= k) ", "if (t == 0) ", "if (t < 20) ")
        choices = [
            f"{{ unsigned mine = {self.integer()}; __syncthreads();"
            f" {guard}shared[{cell}] = mine; __syncthreads(); }}",
            f"u2 += __syncthreads_count({self.condition()});"]
        if "warps" not in self.uses:
            choices.append(f"if (t / 32 % 2) {{ {self.simple()} __syncthreads(); }}"
                           f" else {{ __syncthreads(); {self.simple()} }}")
        return self.pick(*choices)

    def statement(self, depth, together):
        """`together`: every thread that has not exited is here."""
        choices = [self.simple] * 4
        if depth < 3:
            choices += [lambda: self.loop(depth, together), lambda: self.branch(depth, together)]
            if "jumps" in self.uses and depth < 2:
                choices.append(lambda: self.pick(lambda: self.switch(depth), self.tangle))
        if together and "barriers" in self.uses:
            choices += [self.barrier] * 2
        if together and "warps" in self.uses:
            choices += [lambda: self.collective(FULL)] * 2
        if "exits" in self.uses and self.random.random() < 0.3:
            choices.append(
                lambda: f"if ({self.condition()} && {self.condition()}) {{ FINISH; return; }}")
        return self.pick(*choices)

    def statements(self, depth, together):
        count = self.number(4, 8) if depth == 0 else self.number(1, 3)
        return "\n".join(self.statement(depth, together) for _ in range(count))

    def definition(self):
        shares = "barriers" in self.uses or "atomics" in self.uses
        return "\n".join([
            f"__global__ void kernel{self.seed}(PARAMETERS) {{", "VARIABLES;",
            f"SHARED({self.threads});" if shares else "const unsigned *shared = in;",
            self.statements(0, True), "FINISH;",
            "FINISH_BINS;" if "atomics" in self.uses and "exits" not in self.uses else "", "}"])


def main():
    first, count = map(int, sys.argv[1:])
    kernels = [Kernel(seed) for seed in range(first, first + count)]
    print('#include "random_kernels.h"')
    for kernel in kernels:
        print(kernel.definition())
    print("int main() {")
    for kernel in kernels:
        print(f"  run({kernel.seed}, kernel{kernel.seed}, dim3{kernel.block});")
    print("}")


if __name__ == "__main__":
    main()
