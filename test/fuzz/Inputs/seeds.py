"""Writes a small module into a directory for each form of instruction in the PTX on stdin."""
import re
import sys
from pathlib import Path

FRAME = """.version 8.0
.target sm_80
.address_size 64
.global .align 8 .b32 table[4] = {1, 2};
.func (.param .b32 y) f(.param .b32 x) { .reg .b32 v; ld.param.b32 v, [x]; st.param.b32 [y], v; }
.entry k(.param .u64 out) {
.reg .pred %p<9>; .reg .b16 %rs<9>; .reg .b32 %r<9>; .reg .b64 %rd<9>;
.shared .b32 tile[8]; .local .b8 own[16]; .param .b32 a;
top: ld.param.u64 %rd0, [out]; ld.v2.b64 {%rd1, %rd2}, [%rd0]; ld.v2.b32 {%r1, %r2}, [%rd1];
STATEMENT
st.v2.b32 [%rd0], {%r1, %r2}; st.b64 [%rd0 + 8], %rd1;
}
"""
statements = {"call": "call (a), f, (a);", "bra": "setp.eq.b32 %p1, %r1, 0; @%p1 bra top;"}
for found in re.finditer(r"^[\s{]*(([a-z][\w.:]+)\s[^;]*%[^;]*;)", sys.stdin.read(), re.M):
    statement = re.sub(r"(%[a-z]+)(\d+)", lambda m: f"{m[1]}{int(m[2]) % 2 + 1}", found[1])
    statements.setdefault(found[2], statement)
for name, statement in statements.items():
    Path(sys.argv[1], name).write_text(FRAME.replace("STATEMENT", statement))
