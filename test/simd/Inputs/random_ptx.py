"""Random inline PTX that one thread runs alone."""
from random_expressions import WORDS

# Each updates %0 from %1 and %2.
ARITHMETIC = [
    "mad.lo.u32 %0, %1, %2, %0;",
    "mad.hi.s32 %0, %1, %2, %0;",
    "mad24.lo.u32 %0, %1, %2, %0;",
    "sad.u32 %0, %1, %2, %0;",
    "dp4a.u32.s32 %0, %1, %2, %0;",
    "prmt.b32 %0, %0, %1, %2;",
    "lop3.b32 %0, %0, %1, %2, BYTE;",
    "shf.l.wrap.b32 %0, %0, %1, %2;",
    "shf.r.clamp.b32 %0, %0, %1, %2;",
    "slct.u32.s32 %0, %0, %1, %2;",
    "{ .reg .b32 x; and.b32 x, %2, 63; shr.s32 x, %1, x; add.u32 %0, %0, x; }",
    "{ .reg .b32 x; and.b32 x, %2, 31; bfe.s32 x, %1, x, SMALL; xor.b32 %0, %0, x; }",
    "{ .reg .b32 x; and.b32 x, %2, 31; bfi.b32 %0, %1, %0, x, SMALL; }",
    "{ .reg .b32 x, y; brev.b32 x, %1; bfind.u32 y, %2; mad.lo.u32 %0, x, y, %0; }",
    "{ .reg .b32 x; add.cc.u32 x, %1, %2; addc.u32 %0, %0, x; }",
    "{ .reg .b32 x; sub.cc.u32 x, %1, %2; subc.u32 %0, %0, x; }",
    "{ .reg .b32 x; cvt.sat.s8.s32 x, %1; mad.lo.u32 %0, x, %2, %0; }",
    "{ .reg .b64 w; .reg .b32 x, y; mul.wide.s32 w, %1, %2; mov.b64 {x, y}, w;"
    " lop3.b32 %0, %0, x, y, 0x96; }",
    "{ .reg .pred p; setp.lt.u32 p, %1, %2; @p add.u32 %0, %0, BYTE; @!p not.b32 %0, %0; }",
    "{ .reg .b32 x, y; mov.u32 x, %%laneid; mov.u32 y, %%tid.y; mad.lo.u32 x, x, %1, y;"
    " add.u32 %0, %0, x; }",
    "{ .reg .pred p; .reg .b32 i, x; and.b32 i, %1, 3; mov.b32 x, %2; top: mad.lo.u32 x, x, 3, i;"
    " sub.s32 i, i, 1; setp.ge.s32 p, i, 0; @p bra top; add.u32 %0, %0, x; }",
    # This cycle has two entries.
    "{ .reg .pred p; .reg .b32 i, x; and.b32 i, %1, 3; mov.b32 x, %2; setp.lt.u32 p, %0, x;"
    " @p bra middle; top: mul.lo.u32 x, x, 5; middle: xor.b32 x, x, BYTE; sub.s32 i, i, 1;"
    " setp.ge.s32 p, i, 0; @p bra top; add.u32 %0, %0, x; }"]


class Ptx:
    def ptx_arithmetic(self):
        text = self.pick(*ARITHMETIC).replace("BYTE", str(self.number(0, 255)))
        text = text.replace("SMALL", str(self.number(0, 32)))
        return (f'asm{self.pick("", " volatile")}("{text}" : "+r"({self.pick(*WORDS)})'
                f' : "r"({self.integer(1)}), "r"({self.integer(2)}));')

    def ptx_memory(self):
        def load(opcode, operand, offset=0):
            return (f'{{ unsigned got; asm volatile("{opcode}.u32 %0, [%1+{offset}];" : "=r"(got)'
                    f' : {operand} : "memory"); {self.pick(*WORDS)} += got; }}')

        def store(opcode, operand):
            return (f'asm volatile("{opcode}.u32 [%0], %1;"'
                    f' :: {operand}, "r"({self.integer(1)}) : "memory");')

        def in_global(address):
            return f'"l"(__cvta_generic_to_global({address}))'

        own = f"out + {self.number(0, 3)} * total + g"
        choices = [
            lambda: load(self.pick("ld.global", "ld.global.nc", "ld.global.cg"),
                         in_global(f"in + {self.index()}"), 4 * self.number(0, 9)),
            lambda: load(self.pick("ld", "ld.volatile", "ld.relaxed.gpu"), f'"l"({own})'),
            lambda: store(self.pick("st.global", "st.volatile.global"), in_global(own)),
            lambda: store("red.global.add", in_global(f"sums + {self.index()} % 8"))]
        if self.shares:
            # The register alone may lie below zero, since a shared address wraps at 32 bits.
            offset = self.pick(0, 4, 4096, 65536)
            choices += [lambda: load(
                self.pick("ld.shared", "ld.volatile.shared"),
                f'"r"(sharedAddress(shared + {self.index()} % {self.threads}) - {offset})',
                offset)] * 2
        return self.pick(*choices)

    def ptx(self):
        return self.pick(self.ptx_arithmetic, self.ptx_arithmetic, self.ptx_memory)
