"""Random statements that do not wait on memory, and the control flow around all statements.

Where a method takes `together`, it says that every thread of the block that has not exited is here.
"""
from random_expressions import INTEGERS, REALS, WORDS

FULL = "0xffffffffu"


class Statements:
    def simple(self):
        value, row = self.integer(self.pick(0, 1, 1)), self.number(0, 3)
        choices = [f"{self.pick(*INTEGERS)} {self.pick('=', '+=', '^=')} {value};"] * 5 + [
            f"wide = wide * 31 + ((unsigned long long){value} << 20);",
            f"out[{row} * total + g] += {value};",
            f"out[{4 + row} * total + total - 1 - g] ^= {value};",
            f"out[8 * total + g * 3 + {row % 3}] = {value};",
            f"((uint4 *)(out + 12 * total))[g] = make_uint4({value}, u1, u2, u3);",
            f"((unsigned char *)(out + 16 * total))[{row} * total + g] += {value};",
            f"((unsigned short *)(out + 17 * total))[g * 2 + {row % 2}] += {value};",
            f"out[18 * total + g * 7 + {row}] += {value};"]
        if not self.exact:
            choices += [lambda: f"{self.pick(*REALS)} = {self.real()};"] * 3
        if "volatile" in self.uses:
            choices += [f"asVolatile(out[{row} * total + g]) = {value};",
                        f"u3 += asVolatile(out[{row} * total + g]);",
                        f"{{ volatile unsigned kept = {value}; u1 ^= kept; }}"] * 2
        if "ptx" in self.uses:
            choices += [self.ptx] * 8
        if "arrays" in self.uses:
            choices.append(lambda: f"local[{self.pick(self.index, self.integer)} % 6] += {value};")
        if "atomics" in self.uses:
            place = self.pick("0", "bid % 8", lambda: f"{self.integer(1)} % 8")
            choices += [f"atomicAdd(&sums[{place}], {value});",
                        f"atomicMax(&sums[8 + {place}], {value});",
                        f"atomicXor(&bins[{place}], {value});"]
        return self.pick(*choices)

    def collective(self, mask):
        target, value = self.pick(*WORDS), self.integer(1)
        source = self.pick(f"lane ^ {self.number(1, 31)}", "lane + 1", "k", self.index, "u1")
        return self.pick(
            f"{{ int from = ({source}) & 31; unsigned there = __ballot_sync({mask}, 1);"
            f" unsigned got = __shfl_sync({mask}, {value}, from);"
            f" if (there >> from & 1) {target} += got; }}",
            lambda: f"{target} ^= __ballot_sync({mask}, {self.condition()});",
            lambda: f"{target} += __all_sync({mask}, {self.condition()});",
            f"{target} += __reduce_{self.pick('add', 'min', 'xor')}_sync({mask}, {value});",
            f'{{ unsigned got; asm volatile("{{ .reg .pred p; setp.lt.s32 p, %1, 0;'
            f' vote.sync.ballot.b32 %0, p, %2; }}" : "=r"(got) : "r"({value} << 29), "r"({mask}));'
            f" {target} += got; }}",
            f"{target} += __match_any_sync({mask}, {value} & 3);")

    def loop(self, depth, together):
        i = self.fresh("i")
        same_trips = self.chance(0.5)
        if same_trips:
            head = f"for (int {i} = 0; {i} < {self.pick(3, 'k % 4', 'bid + 1')}; ++{i})"
        else:
            head = self.pick(
                f"for (int {i} = t; {i} < n; {i} += {self.threads + 60})",
                f"for (int {i} = g; {i} < 2 * n; {i} += total + 100)",
                lambda: f"for (int {i} = {self.integer(1)} % 5; {i} > 0; --{i})")
        self.counters.append(i)
        self.cycles += 1
        together = together and same_trips
        label = self.fresh("after")
        body = self.statements(depth + 1, together)
        if not together and self.chance(0.6):
            jump = self.pick("break", "continue", f"goto {label}")
            body += f"\nif {self.condition()} {jump};\n{self.statements(depth + 1, False)}"
        self.cycles -= 1
        self.counters.pop()
        return f"{head} {{\n{body}\n}}\n{label}:;"

    def branch(self, depth, together):
        if together and self.chance(0.4):
            test = f"({self.uniform()} % 3 != 1)"
        elif together and "warps" in self.uses and self.chance(0.4):
            mask, taken = self.fresh("mask"), self.fresh("taken")
            return (f"{{ bool {taken} = {self.condition()};"
                    f" unsigned {mask} = __ballot_sync({FULL}, {taken});\n"
                    f"if ({taken}) {{ {self.simple()}\n{self.collective(mask)} }} }}")
        else:
            test, together = self.condition(), False
        text = f"if {test} {{\n{self.statements(depth + 1, together)}\n}}"
        if self.chance(0.5):
            text += f" else {{\n{self.statements(depth + 1, together)}\n}}"
        return text

    def switch(self, depth):
        cases = "".join(f"case {label}: {{ {self.statements(depth + 1, False)} }}"
                        f" {self.pick('break;', '')}\n" for label in range(3))
        return f"switch ({self.integer(1)} % 5) {{\n{cases}}}"

    def jump_condition(self, fuel, uniform):
        """A condition that the optimiser cannot decide, so that a graph keeps its entries."""
        bit = 1 << self.number(0, 7)
        choices = [f"(in[bid + {fuel} + {self.number(1, 99)}] & {bit})",
                   f"((k * 37 + bid * 11 + {fuel} * 5) & {bit})"]
        if not uniform:
            choices += [f"(in[g + {fuel} + {self.number(1, 99)}] & {bit})", f"(u0 & {bit})",
                        f"((g + {fuel}) & {bit})", f"((u0 + {self.integer(2)}) & {bit})"]
        return self.pick(*choices)

    def goto_graph(self, depth, together):
        """Nodes that all lie on one cycle, with several entries and further edges at random."""
        uniform = self.chance(0.6 if together else 0.2)
        fuel, done = self.fresh("fuel"), self.fresh("done")
        nodes = [self.fresh("node") for _ in range(self.pick(2, 3, 3, 4, 5))]

        def jump(targets):
            if len(targets) > 2 and self.chance(0.3):
                cases = "".join(f"case {i}: goto {to}; " for i, to in enumerate(targets[1:]))
                chooser = f"in[{'bid' if uniform else 'g'} + {fuel} + 1] % {len(targets)}"
                return f"switch ({chooser}) {{ {cases}default: goto {targets[0]}; }}"
            tests = [f"if {self.jump_condition(fuel, uniform)} goto {to}; " for to in targets[1:]]
            return "".join(tests) + f"goto {targets[0]};"

        lines = [f"{{ int {fuel} = {self.uniform() if uniform else self.index()} % 4 + 1;",
                 jump(self.random.sample(nodes, self.number(2, len(nodes))))]
        self.cycles += 1
        for position, node in enumerate(nodes):
            targets = [nodes[(position + 1) % len(nodes)]]
            targets += self.random.sample(nodes + [done], self.pick(0, 1, 1, 2))
            self.random.shuffle(targets)
            # Every cycle has a backward edge, so these tests end them all.
            goes_back = any(target in nodes[:position + 1] for target in targets)
            lines += [f"{node}: {{ {self.statement(depth + 1, together and uniform)} }}",
                      f"u3 = u3 * 5 + {position};",
                      (f"if (--{fuel} < 0) goto {done}; " if goes_back else "") + jump(targets)]
        self.cycles -= 1
        return "\n".join(lines + [f"{done}:; }}"])
