"""Kernels of several shapes and of any size, which show whether compile time is linear."""
import random
from collections.abc import Callable

VARIABLES = 16


def straight_line(i: int, a: str, b: str, c: str) -> str:
    if i % 8 == 0:
        return f"out[t + {i}] = {a};" if i % 16 else f"{a} += in[t + {i}];"
    return f"{a} = {b} * {i % 97}.5f + {c} - {a};"


def branches(i: int, a: str, b: str, c: str) -> str:
    return f"if ({b} > {i}.f) out[t + {i}] = {a} += {c};"


def locals_(i: int, a: str, b: str, c: str) -> str:
    earlier = f"x{i // 2}" if i else c
    return f"float x{i} = {b} * {i % 97}.5f + {earlier}; {a} += x{i};"


def calls(i: int, a: str, b: str, c: str) -> str:
    return f"{a} += {'outlined' if i % 4 == 0 else 'inlined'}({b}, {c}, {i});"


def barriers(i: int, a: str, b: str, c: str) -> str:
    return [f"tile[t] = {a};", "__syncthreads();",
            f"{a} += tile[(t + {i}) % 256] * {b};", "__syncthreads();"][i % 4]


def inline_ptx(i: int, a: str, b: str, c: str) -> str:
    return f'asm("fma.rn.f32 %0, %1, %2, %0;" : "+f"({a}) : "f"({b}), "f"({c}));'


SHAPES: dict[str, Callable[[int, str, str, str], str]] = {
    shape.__name__.rstrip("_"): shape
    for shape in (straight_line, branches, locals_, calls, barriers, inline_ptx)}


def source(shape: str, statements: int) -> str:
    choose = random.Random(1)
    names = [f"v{i}" for i in range(VARIABLES)]
    return "\n".join([
        "__device__ float inlined(float a, float b, int i) { return a > b ? a * i : b; }",
        "__device__ __noinline__ float outlined(float a, float b, int i) { return a * i - b; }",
        "__global__ void large(const float *in, float *out) {",
        "__shared__ float tile[256];",
        "const int t = threadIdx.x;",
        "tile[t] = 0;",
        *(f"float {name} = in[t + {i}];" for i, name in enumerate(names)),
        *(SHAPES[shape](i, *choose.sample(names, 3)) for i in range(statements)),
        f"out[t] = tile[t] + {' + '.join(names)};",
        "}\n"])
