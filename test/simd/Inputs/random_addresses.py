"""Random uses of pointers to shared memory that are kept in aggregates.

Every pointer leads to a row with one word for each thread. Between barriers, a thread touches only
its own word of a row.
"""
from random_expressions import WORDS

SHARED_ROWS = ["single", "pair[0]", "&pair[1][0]", "nest.row", "dynamic"]


class Addresses:
    def aggregate(self, a, b, which):
        """Returns declarations that hold the pointers `a` and `b`, and an expression for one.

        nvcc 13.0 takes a pointer for a global one if it is indexed out of an array of integers or
        of a lambda's captures, so those forms are left out.
        """
        const = self.pick("", "const ")
        return self.pick(
            (f"unsigned *{const}rows[] = {{{a}, {b}}};", f"rows[{which}]"),
            (f"unsigned *{const}rows[2][3] = {{{{{a}}}, {{nullptr, {b}, {a}}}}};",
             f"rows[{which}][{which}]"),
            (f"unsigned *{const}rows[24] = {{{a}, {b}}};", f"rows[{which}]"),
            (f"{const}Rows rows = {{1, {{{a}, {b}}}}};", f"rows.row[{which}]"),
            (f"{const}Rows rows = {{1, {{{a}, {b}}}}};", f"rowOf(rows, {which})"),
            (f"{const}Rows rows[] = {{{{1, {{{a}, {b}}}}}, {{0, {{{a}, {b}}}}}}};"
             f" Rows copy = rows[{which}];", "copy.row[copy.tag]"),
            (f"{const}size_t first = (size_t)({a}), second = (size_t)({b});",
             f"((unsigned *)({which} ? second : first))"),
            (f"{const}struct {{ char tag; void *end; }} rows[] ="
             f" {{{{1, {a} + {self.threads}}}, {{2, {b} + {self.threads}}}}};",
             f"((unsigned *)rows[{which}].end - {self.threads})"),
            (f"auto choose = [first = {a}, second = {b}](int i) {{ return i ? second : first; }};",
             f"choose({which})"),
            (f"Rows rows = {{1, {{{a}, {b}}}}}; for (int swaps = k % 3 + {which}; swaps; --swaps)"
             " rows = {1, {rows.row[1], rows.row[0]}};", "rows.row[0]"),
            (f"table[t] = {which} ? {b} : {a};", "table[t]"))

    def through_aggregate(self, together):
        rows = f"SHARED_ROWS({self.threads});"
        if rows not in self.prologue:
            self.prologue.append(rows)
        a, b = self.random.sample(SHARED_ROWS + ["(out + 25 * total + bid * threads)"], 2)
        which = f"({self.pick('k', 'bid', 't', 'u0', self.index)} & 1)"
        declarations, row = self.aggregate(a, b, which)
        text = f"{{ {declarations} unsigned *row = {row}; row[t] += {self.integer(1)};\n"
        target = self.pick(*WORDS)
        if together and self.chance(0.5):
            other = f"{self.index(1)} % {self.threads}"
            return (f"{text}{self.rendezvous()} {target} += ({a})[{other}] + 3 * row[{other}];"
                    f" {self.rendezvous()} }}")
        return f"{text}{target} += ({a})[t] + 3 * ({b})[t]; }}"
