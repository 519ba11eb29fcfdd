"""Random expressions without side effects, in the variables that random_kernels.h declares."""
import random

INTEGERS = ["u0", "u1", "u2", "u3", "wide", "half", "byte"]
WORDS = INTEGERS[:4]
REALS = ["f0", "f1", "d0"]
INPUTS = ["in", "in", "in", "in8", "in16", "in64"]


def is_exact(seed):
    """Whether the kernel must print a GPU's hash.

    The others also use floating point, divide by zero and shift by more than the width.
    """
    return seed % 3 != 2


class Expressions:
    def __init__(self, seed, threads, uses):
        self.random = random.Random(f"body {seed}")
        self.exact = is_exact(seed)
        self.threads = threads
        self.uses = uses
        self.counters = []
        self.names = 0

    def chance(self, probability):
        return self.random.random() < probability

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
        if depth >= 2 or self.chance(0.3):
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
            lambda: f"((const volatile unsigned *)in)[{self.index()}]" if "volatile" in self.uses
            else "u1",
            f"alias[{self.number(0, 3)} * total + g]",
            lambda: f"shared[{self.index()} % {self.threads}]",
            lambda: f"local[{self.integer(2)} % 6]" if "arrays" in self.uses else "u0",
            lambda: f"params.table[{self.index()} % 8]")

    def integer(self, depth=0):
        if depth >= 2 or self.chance(0.25):
            if depth < 2 and self.chance(0.5):
                return f"(unsigned){self.load()}"
            return f"(unsigned){self.pick(*INTEGERS, self.index, self.uniform)}"
        a, b = self.integer(depth + 1), self.integer(depth + 1)
        shift = f"({b} & {31 if self.exact else 63})"
        choices = [
            f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"({a} ^ {b})", f"({a} << {shift})",
            f"({a} % 7)", f"(unsigned)((int){a} >> {shift})", f"min({a}, {b})",
            f"(unsigned)__popc({a})", f"(unsigned)(wide / ({b} | 1))", f"__umulhi({a}, {b})",
            f"outlined({a}, {b})", lambda: f"({self.condition(depth + 1)} ? {a} : {b})"]
        if self.exact:
            return self.pick(*choices, f"({a} / (({b} & 15) + 1))",
                             f"(unsigned)((int){a} % (int)(({b} >> 4) + 1))")
        return self.pick(
            # A constant divided by a constant zero has no value on a GPU either.
            *choices, f"(({a} + 0 * t) / ({b} & 15))", f"(unsigned)((int){a} % (int){b})",
            lambda: f"({self.pick('unsigned)(int', 'unsigned')})({self.real(depth + 1)} * 1e7f)")

    def real(self, depth=0):
        if depth >= 2 or self.chance(0.3):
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
            lambda: f"({self.integer(2)} {compare} {self.integer(2)})" if self.exact
            else f"({self.real(2)} {compare} {self.real(2)})",
            lambda: f"(g < n && {self.condition(2)})")
