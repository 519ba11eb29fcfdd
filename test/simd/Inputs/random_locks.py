"""Random locks, semaphores and retry loops, which any subset of the threads may run.

The order in which threads win is free, so nothing that depends on it may reach the ordinary
variables. It goes to `drawn`, of which only the sum over all threads is printed. A thread that
changes a word from `before` to `after` adds mix(after) - mix(before). That sum telescopes to the
final value, which is fixed because the changes commute, and any lost or stale value spoils it.
"""
from dataclasses import dataclass

SCOPES = {False: ("cta", "block"), True: ("gpu", "device")}


@dataclass
class Word:
    """A word of memory that starts as zero."""
    text: str
    across_blocks: bool

    def __str__(self):
        return self.text

    @property
    def ptx_scope(self):
        return SCOPES[self.across_blocks][0]

    @property
    def atomic_ref(self):
        scope = SCOPES[self.across_blocks][1]
        return f"cuda::atomic_ref<unsigned, cuda::thread_scope_{scope}>({self.text})"


class Locks:
    def words(self, count, across_blocks=False):
        """Allocates an array, and returns the function from an index to its Word.

        An array that belongs to one block has at most one word for each thread.
        """
        if across_blocks or self.chance(0.25):
            start = f"{self.global_words}" + ("" if across_blocks else f" + bid * {count}")
            self.global_words += count * (1 if across_blocks else 3)
            return lambda index: Word(f"cells[{start} + {index}]", across_blocks)
        name = self.fresh("s")
        if count == 1:
            self.prologue.append(f"__shared__ unsigned {name}; if (t == 0) {name} = 0;")
            return lambda index: Word(name, False)
        self.prologue.append(f"__shared__ unsigned {name}[{count}];"
                             f" if (t < {count}) {name}[t] = 0;")
        return lambda index: Word(f"{name}[{index}]", False)

    def word(self, across_blocks=False):
        return self.words(1, across_blocks)(0)

    def fence(self, word):
        choices = ["__threadfence();", "__threadfence();",
                   f'asm volatile("fence.acq_rel.{word.ptx_scope};" ::: "memory");',
                   'asm volatile("membar.gl;" ::: "memory");']
        return self.pick(*choices, *["__threadfence_block();"] * (0 if word.across_blocks else 4))

    def peek(self, word):
        return self.pick(f"asVolatile({word})", f"asVolatile({word})", f"atomicAdd(&{word}, 0)",
                         f"atomicOr(&{word}, 0)", f"atomicCAS(&{word}, 0, 0)",
                         f"loadVolatile(&{word})")

    def spin(self, test):
        """Evaluates `test` until it first holds, in a cycle of any shape."""
        first, second, done = self.fresh("spin"), self.fresh("spin"), self.fresh("woken")
        return self.pick(
            f"while (!({test})) {{}}",
            f"while (!({test})) {{}}",
            f"{{ bool ready; do ready = {test}; while (!ready); }}",
            f"for (int tries = 0; !({test}); ++tries) if (tries % 64 == 63) __nanosleep(20);",
            f"for (bool ready = false; !ready;) for (int tries = 0; tries < k && !ready; ++tries)"
            f" ready = {test};",
            f"{first}: if (!({test})) goto {first};",
            f"if (in[{self.pick('g', 'bid')}] & 4) goto {second};\n"
            f"{first}: if ({test}) goto {done};\n{second}: if (!({test})) goto {first};\n{done}:;")

    def acquire(self, word, comparison):
        """Waits until the word satisfies `comparison`, and then sees what its writer saw."""
        if "libcudacxx" in self.uses and self.chance(0.4):
            return self.spin(f"{word.atomic_ref}.load(cuda::memory_order_acquire) {comparison}")
        if self.chance(0.2):
            return self.spin(f"loadAcquire(&{word}) {comparison}")
        return f"{self.spin(f'{self.peek(word)} {comparison}')} {self.fence(word)}"

    def release(self, word, value):
        # Without a fence behind a store, ptxas 13.0 may gather the warp for a later barrier ahead
        # of the store, and so deadlock with the lanes that wait for it.
        after_store = "__threadfence_block();"
        if "libcudacxx" in self.uses and self.chance(0.4):
            return f"{word.atomic_ref}.store({value}, cuda::memory_order_release); {after_store}"
        return self.pick(
            f"{self.fence(word)} asVolatile({word}) = {value}; {after_store}",
            f"{self.fence(word)} atomicExch(&{word}, {value});",
            f'asm volatile("st.release.{word.ptx_scope}.u32 [%0], %1;"'
            f' :: "l"(&{word}), "r"((unsigned)({value})) : "memory"); {after_store}')

    def contended_words(self, count):
        """Returns a statement that picks one of a few sets of words, and the words of that set."""
        across_blocks = self.chance(0.3)
        sets = min(self.pick(1, 1, 1, 2, 5, 32), self.threads)
        which = self.fresh("which")
        chooser = self.pick("t", "t / 32", "g / 3", "u0")
        return (f"const int {which} = {chooser} % {sets};",
                [self.words(sets, across_blocks)(which) for _ in range(count)])

    def commuting(self):
        """The format of an update of {0} by {1}. Updates of one format commute."""
        return self.pick("{0} + 1", "{0} * 5 + 1", "{0} + {1}", "{0} ^ {1}", "max({0}, {1})")

    def exclusively(self, lock, spare, body):
        """Runs `body` under a lock of any make."""
        fence, bit = self.fence(lock), 1 << self.number(0, 31)
        clear = self.release(lock, 0)
        attempt, unlock = self.pick(
            (f"atomicCAS(&{lock}, 0, 1) == 0", clear),
            (f"atomicCAS(&{lock}, 0, g + 1) == 0", f"{fence} atomicCAS(&{lock}, g + 1, 0);"),
            (f"atomicCAS(&{lock}, 0, 1) == 0", f"{fence} atomicSub(&{lock}, 1);"),
            (f"atomicExch(&{lock}, 1) == 0", clear),
            (f"{self.peek(lock)} == 0 && atomicExch(&{lock}, 1) == 0", clear),
            (f"atomicAdd(&{lock}, 1) == 0", f"{fence} atomicExch(&{lock}, 0);"),
            (f"atomicInc(&{lock}, ~0u) == 0", f"{fence} atomicAnd(&{lock}, 0);"),
            (f"atomicMax(&{lock}, 1) == 0", f"{fence} atomicMin(&{lock}, 0);"),
            (f"!(atomicOr(&{lock}, {bit}u) & {bit}u)", f"{fence} atomicAnd(&{lock}, ~{bit}u);"),
            (f"tryEvenToOdd(&{lock})", f"{fence} atomicAdd(&{lock}, 1);"),
            (f"tryTakePermit(&{lock}, 1)", f"{fence} atomicSub(&{lock}, 1);"))
        ticket, done = self.fresh("ticket"), self.fresh("done")
        choices = [f"{self.spin(attempt)} {fence}\n{body}\n{unlock}"] * 5 + [
            f"for (bool {done} = false; !{done};) if ({attempt}) {{ {fence}\n{body}\n"
            f"{unlock} {done} = true; }}",
            f"const unsigned {ticket} = atomicAdd(&{spare}, 1);"
            f" {self.acquire(lock, f'== {ticket}')}\n{body}\n{self.release(lock, f'{ticket} + 1')}",
            f"unsigned {ticket} = {self.peek(lock)}, seen;"
            f" do {{ {ticket} &= ~1u; seen = {ticket};"
            f" {ticket} = atomicCAS(&{lock}, seen, seen + 1); }} while ({ticket} != seen);"
            f" {fence}\n{body}\n{self.release(lock, 'seen + 2')}",
            f'asm volatile("{{ .reg .pred p; .reg .b32 old; again:'
            f" atom.acquire.{lock.ptx_scope}.cas.b32 old, [%0], 0, 1; setp.ne.u32 p, old, 0;"
            f' @p bra again; }}" :: "l"(&{lock}) : "memory");\n{body}\n{clear}']
        if "libcudacxx" in self.uses:
            attempt = f"{lock.atomic_ref}.exchange(1, cuda::memory_order_acquire) == 0"
            choices += [f"{self.spin(attempt)}\n{body}\n{clear}"] * 3
        return self.pick(*choices)

    def critical_section(self, depth, together):
        choose, (lock, spare, data) = self.contended_words(3)
        before, value = self.fresh("before"), self.fresh("value")
        after = self.commuting().format(before, value)
        place = self.pick(data, data, data, f"asVolatile({data})")
        # Whatever runs under the lock must end without the help of a thread that waits for it.
        nested = [lambda: self.critical_section(depth + 1, False)] if depth == 0 else []
        inside = self.pick("", "", "", "", self.simple, self.simple, *nested)
        body = f"{before} = {place}; {inside} {place} = {after};"
        # The value is often carried across a barrier, where it must stay the thread's own.
        later = self.rendezvous() if together and self.chance(0.6) else ""
        return (f"{{ {choose} unsigned {before}, {value} = {self.integer(1)};\n"
                f"{{ {self.exclusively(lock, spare, body)} }}\n{later}"
                f" drawn += mix({after}) - mix({before}); }}")

    def semaphore(self):
        choose, (taken, inside) = self.contended_words(2)
        permits, ticket = self.number(2, 5), self.fresh("ticket")
        enter, leave = self.pick(
            (self.spin(f"tryTakePermit(&{taken}, {permits})"), f"atomicSub(&{taken}, 1);"),
            (f"const unsigned {ticket} = atomicAdd(&{taken}, 1) & 0xffff;"
             f" {self.spin(f'{ticket} < ({self.peek(taken)} >> 16) + {permits}')}",
             f"atomicAdd(&{taken}, 1 << 16);"))
        return (f"{{ {choose} {enter} {self.fence(taken)}\n"
                f"u2 += atomicAdd(&{inside}, 1) < {permits}; {self.simple()}"
                f" atomicSub(&{inside}, 1);\n{self.fence(taken)} {leave} }}")

    def lock_free_update(self, together):
        choose, (data,) = self.contended_words(1)
        after = self.commuting().format("before", "value")
        swap = f"atomicCAS(&{data}, before, {after})"
        function, operator = self.pick(("Add", "+"), ("Sub", "-"), ("Xor", "^"), ("Or", "|"))
        update, after = self.pick(
            (f"unsigned seen = {self.pick(0, self.peek(data))};"
             f" do {{ before = seen; seen = {swap}; }} while (seen != before);", after),
            (self.spin(f"(before = {self.peek(data)}, {swap} == before)"), after),
            (f"before = atomic{function}(&{data}, value);", f"before {operator} value"))
        later = self.rendezvous() if together and self.chance(0.5) else ""
        return (f"{{ {choose} unsigned before, value = {self.integer(1)};\n{update}\n"
                f"{later} drawn += mix({after}) - mix(before); }}")
