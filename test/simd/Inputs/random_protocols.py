"""Random barriers and hand-overs, in which each thread has a fixed part.

Most need every thread of the block, and those between blocks need every thread of the grid. Their
order is fixed, so their values flow into the ordinary variables. Inside a cycle a protocol runs
again on the same words, so it counts its rounds, and writers wait until the readers have read.
"""
from random_expressions import WORDS


class Protocols:
    @property
    def warps(self):
        return (self.threads + 31) // 32

    def round_counter(self):
        name = self.fresh("round")
        self.locals.append(f"unsigned {name} = 0;")
        return name

    def barrier_ids(self, count):
        first = self.next_barrier_id
        self.next_barrier_id += count
        return first

    def named(self, operation, barrier, threads):
        opcode = self.pick("bar", "barrier")
        return (f'asm volatile("{opcode}.{operation} %0, %1;"'
                f' :: "{"n" if isinstance(barrier, int) else "r"}"({barrier}),'
                f' "{"n" if isinstance(threads, int) else "r"}"({threads}) : "memory");')

    def counting_barrier(self, members, across_blocks=False):
        count, rounds = self.word(across_blocks), self.round_counter()
        arrive = f"++{rounds}; {self.fence(count)}"
        if self.chance(0.5):
            return (f"{{ {arrive} atomicAdd(&{count}, 1);"
                    f" {self.acquire(count, f'>= {rounds} * {members}')} }}")
        phase = self.word(across_blocks)
        return (f"{{ {arrive} if (atomicInc(&{count}, {members} - 1) == {members} - 1)"
                f" {{ {self.fence(count)} {self.release(phase, rounds)} }}"
                f" else {{ {self.acquire(phase, f'== {rounds}')} }} }}")

    def library_barrier(self):
        name = self.fresh("barrier")
        self.prologue.append(f"__shared__ cuda::barrier<cuda::thread_scope_block> {name};"
                             f" if (t == 0) init(&{name}, {self.threads});")
        return self.pick(f"{name}.arrive_and_wait();",
                         f"{{ auto token = {name}.arrive(); u1 = u1 * 3 + u2;"
                         f" {name}.wait(cuda::std::move(token)); }}")

    def ptx_barrier(self):
        name = self.fresh("mbarrier")
        self.prologue.append(f"__shared__ unsigned long long {name};"
                             f" if (t == 0) initMbarrier(&{name}, {self.threads});")
        return (f"{{ const unsigned long long phase = arriveAtMbarrier(&{name});"
                f" {self.spin(f'hasPhaseEnded(&{name}, phase)')} }}")

    def rendezvous(self):
        """A barrier of any make for the whole block."""
        choices = ["__syncthreads();"]
        if not self.may_exit:
            if "named" in self.uses and self.next_barrier_id < 16:
                choices += [lambda: self.named("sync", self.barrier_ids(1), 32 * self.warps)] * 2
            if "libcudacxx" in self.uses:
                choices += [self.library_barrier] * 3
            if "flags" in self.uses:
                choices.append(lambda: self.counting_barrier(self.threads))
            if "ptx" in self.uses:
                choices.append(self.ptx_barrier)
        return self.pick(*choices)

    def barrier(self):
        cell = self.pick("t", f"{self.threads - 1} - t", f"(t + 5) % {self.threads}")
        guard = self.pick("", "", "if (t < k) ", "if (t >= k) ", "if (t == 0) ", "if (t < 20) ")
        choices = [
            lambda: f"{{ unsigned mine = {self.integer(1)}; {self.rendezvous()}\n"
            f"{guard}shared[{cell}] = mine; {self.rendezvous()}\n"
            f"u0 += shared[{self.index(1)} % {self.threads}]; }}"] * 3 + [
            lambda: f"u2 += __syncthreads_count({self.condition()});"]
        if "warps" not in self.uses:
            choices.append(lambda: f"if (t / 32 % 2) {{ {self.simple()} __syncthreads(); }}"
                                   f" else {{ __syncthreads(); {self.simple()} }}")
        return self.pick(*choices)

    def warp_exchange(self):
        box = self.words(self.threads)
        other = f"min(t ^ {self.number(1, 31)}, {self.threads - 1})"
        return (f"asVolatile({box('t')}) = {self.integer(1)}; __syncwarp();"
                f" {self.pick(*WORDS)} += asVolatile({box(other)}); __syncwarp();")

    def producers_and_consumers(self):
        """Some warps fill a box and go on, and the others wait for it at a named barrier."""
        split, everyone = 32 * self.number(1, self.warps - 1), 32 * self.warps
        first, count = self.pick((0, split), (split, self.threads - split))
        count = self.pick(count, count, 1)
        box, full = self.words(count), self.barrier_ids(2)
        produce = (f"if (t - {first} < {count}) {box(f't - {first}')} = {self.integer(1)};"
                   f" {self.named('arrive', full, everyone)} {self.pick('', self.simple)}")
        consume = (f"{self.named('sync', full, everyone)}"
                   f" {self.pick(*WORDS)} += {box(f'{self.index(1)} % {count}')};")
        if self.cycles or self.chance(0.3):
            produce += self.named("sync", full + 1, everyone)
            consume += self.named("arrive", full + 1, everyone)
        return f"if (t {'>=' if first else '<'} {split}) {{ {produce} }}\nelse {{ {consume} }}"

    def warp_pairs(self):
        """Each two warps exchange values at a named barrier of their own."""
        box, barrier = self.words(self.threads), f"{self.barrier_ids(4)} + t / 64"
        members = f"min(64, {32 * self.warps} - t / 64 * 64)"
        other = f"min(t ^ {self.number(32, 63)}, {self.threads - 1})"
        return (f"{box('t')} = {self.integer(1)}; {self.named('sync', barrier, members)}\n"
                f"{self.pick(*WORDS)} += {box(other)}; {self.named('sync', barrier, members)}")

    def in_turn(self, turn, data, rank, members, meet="", writes="true"):
        """Each member reads and replaces `data` when its rank comes up, first or last rank first.

        A member may be several threads, which `meet` before the one that `writes` does so.
        """
        rounds = self.round_counter()
        rank = self.pick(rank, f"{members} - 1 - {rank}")
        return (f"{{ const unsigned mine = {rounds}++ * {members} + {rank};"
                f" {self.acquire(turn, '== mine')}\nconst unsigned got = {data}; {meet}\n"
                f"if ({writes}) {{ {data} = got * 31 + {self.integer(1)};"
                f" {self.release(turn, 'mine + 1')} }}\n{self.pick(*WORDS)} += got; }}")

    def threads_in_turn(self):
        size = self.pick(2, 3, 8, 32, 40)
        groups = (self.threads + size - 1) // size
        turn, data = (self.words(groups)(f"t / {size}") for _ in range(2))
        return self.in_turn(turn, data, f"t % {size}",
                            f"min({size}, {self.threads} - t / {size} * {size})")

    def warps_in_turn(self):
        return self.in_turn(self.word(), self.word(), "t / 32", self.warps,
                            "__syncwarp();", "lane == 0")

    def blocks_in_turn(self):
        return self.in_turn(self.word(True), self.word(True), "bid", 3,
                            "__syncthreads();", f"t == {self.number(0, self.threads - 1)}")

    def messages(self, across_blocks=False):
        """Each thread passes a value around a ring, through a box and a flag of its own."""
        me, count = ("g", 3 * self.threads) if across_blocks else ("t", self.threads)
        box, flag = self.words(count, across_blocks), self.words(count, across_blocks)
        step, rounds = self.pick(1, 5, 32, 33, count - 1, count // 2) % count, self.round_counter()
        sender, receiver = f"({me} + {step}) % {count}", f"({me} + {count - step}) % {count}"
        text = (f"{box(me)} = {self.integer(1)}; ++{rounds}; {self.release(flag(me), rounds)}\n"
                f"{self.acquire(flag(sender), f'>= {rounds}')}"
                f" {self.pick(*WORDS)} += {box(sender)};")
        if self.cycles:
            text += (f"\n++{rounds}; {self.release(flag(me), rounds)}"
                     f" {self.acquire(flag(receiver), f'>= {rounds}')}")
        return text

    def broadcast(self, across_blocks=False):
        """One thread publishes a value that all wait for."""
        me, count = ("g", 3 * self.threads) if across_blocks else ("t", self.threads)
        box, flag, rounds = self.word(across_blocks), self.word(across_blocks), self.round_counter()
        writer = self.pick(0, count - 1, f"k % {count}", self.number(0, count - 1))
        return (f"++{rounds}; if ({me} == {writer}) {{ {box} = {self.integer(1)};"
                f" {self.release(flag, rounds)} }}\n{self.acquire(flag, f'== {rounds}')}"
                f" {self.pick(*WORDS)} += {box}; {self.rendezvous() if self.cycles else ''}")

    def grid_barrier(self):
        count = 3 * self.threads
        box = self.words(count, True)
        meet = self.pick(
            lambda: self.counting_barrier(count, True),
            lambda: f"__syncthreads(); if (t == 0) {self.counting_barrier(3, True)}"
                    " __syncthreads();")
        return (f"{box('g')} = {self.integer(1)};\n{meet}\n"
                f"{self.pick(*WORDS)} += {box(f'({self.index(1)} + {self.threads}) % {count}')};")

    def last_block_sums(self):
        part, count = self.words(3, True), self.word(True)
        return (f"if (t == 0) {{ {part('bid')} = {self.integer(1)}; {self.fence(count)}\n"
                f"if (atomicAdd(&{count}, 1) == 2) {{ {self.fence(count)}"
                f" drawn += {part(0)} + 3 * {part(1)} + 5 * {part(2)}; }} }}")

    def protocols(self, whole_grid):
        """The protocols that may stand where every thread of the block arrives."""
        choices = []
        if "volatile" in self.uses:
            choices.append(self.warp_exchange)
        if "named" in self.uses and self.warps > 1 and self.next_barrier_id <= 12:
            choices += [self.producers_and_consumers] * 3 + [self.warp_pairs]
        if "flags" in self.uses:
            choices += [self.threads_in_turn, self.warps_in_turn, self.messages, self.broadcast]
        if "grid" in self.uses and whole_grid:
            choices += [self.blocks_in_turn, self.grid_barrier, self.last_block_sums,
                        lambda: self.messages(True), lambda: self.broadcast(True)]
        return choices
