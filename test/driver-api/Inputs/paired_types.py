"""Checks that the two structures of each pair in Conversions.h have fields at the same offsets.

Usage: paired_types.py CONVERSIONS_H INCLUDE_DIRECTORY
"""
import re
import subprocess
import sys
from pathlib import Path

# The list ends with the node parameters, which agree only in part and are translated.
listing = Path(sys.argv[1]).read_text().split("// Structures")[1]
listing = listing.split("CUCC_PAIR(CUgraphNodeParams")[0]
pairs = re.findall(r"CUCC_PAIR\((\w+), (\w+)\)", listing)
assert pairs

source = "#include <cuda.h>\n#include <cuda_runtime_api.h>\n" + "".join(
    f"struct Of{name} {{ {name} member; }}; static_assert(sizeof(Of{name}));\n"
    for name in {name for pair in pairs for name in pair})
layouts = subprocess.run(
    ["clang", "-xc++", "-std=c++17", "-", "-I", sys.argv[2], "-fsyntax-only", "-Xclang",
     "-fdump-record-layouts"], input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


def offsets(name: str) -> set[int]:
    """The offsets of all the fields, nested ones included."""
    layout = layouts.split(f"| struct Of{name}\n")[1].split("[sizeof")[0]
    return {int(offset) for offset in re.findall(r"(\d+) \|", layout)}


for first, second in pairs:
    assert offsets(first) == offsets(second), (first, second, offsets(first), offsets(second))
