#!/usr/bin/python3
"""Checks that each folder of the product includes only folders that lie below it.

The argument is the checkout. docs/architecture.md explains the layers.
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# The folders within each top-level folder, lowest first. "." stands for its own files.
LAYERS = {
    "include": """cucc/api cucc/abi cucc/device cucc/random cucc/math cucc/driver cucc/groups
                  cucc/libraries . cooperative_groups nvtx3 cucc/source cucc cucc/nvrtc""",
    "codegen": """ir target library ptx portable matrix fibers simd/kernel simd/analysis
                  simd/prepare simd/regions simd/optimise simd/widen simd/finish simd sanitizer
                  link jit .""",
    "cudafe": "support dialect frontend ir source .",
    "runtime-cpu": """support math matrix device memory schedule engine jit module stream graph
                      submit interop sanitizer profile api/entry api api/nvml libraries
                      libraries/blas libraries/cublas libraries/cublasLt libraries/cufft
                      libraries/curand .""",
    "compiler": ". openmp nvrtc tools/opt tools/sanitizer tools/smi",
}
RANKS = {Path(top, folder): rank for top, folders in LAYERS.items()
         for rank, folder in enumerate(folders.split())}
# What each top-level folder may include of the others.
MAY_USE: dict[str, list[str]] = {
    "include": [],
    "codegen": ["include"],
    "cudafe": ["include", "codegen"],
    "runtime-cpu": ["include"],
    "compiler": ["include", "codegen", "cudafe"],
}
# Where the headers of other projects may be included.
EXTERNAL = {"llvm": ["codegen", "cudafe", "compiler"], "clang": ["cudafe", "compiler"]}
SUFFIXES = {".cpp", ".cu", ".def", ".h", ".hpp", ".inc"}
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def may_include(user: Path, used: Path) -> bool:
    """Whether the files of the folder `user` may include those of the folder `used`."""
    if user.parts[0] != used.parts[0]:
        return used.parts[0] in MAY_USE[user.parts[0]]
    return used in RANKS and RANKS[used] <= RANKS[user]


def resolve(file: Path, quote: str, name: str) -> Path | None:
    folders = [file.parent] * (quote == '"') + [Path(), Path("include")]
    paths = (Path(os.path.normpath(folder / name)) for folder in folders)
    return next((path for path in paths if path.is_file()), None)


def problems_in(file: Path) -> Iterator[str]:
    if file.parent not in RANKS:
        yield f"{file}: {file.parent}/ is not a layer"
        return
    top = file.parts[0]
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if not (match := INCLUDE.match(line)):
            continue
        quote, name = match.groups()
        if header := resolve(file, quote, name):
            if not may_include(file.parent, header.parent):
                yield f"{file}:{number}: {file.parent}/ may not include {header}"
        elif top not in EXTERNAL.get(name.partition("/")[0], [top]):
            yield f"{file}:{number}: {top}/ may not include {name}"


def main() -> int:
    os.chdir(sys.argv[1])
    files = [file for top in MAY_USE for file in Path(top).rglob("*") if file.suffix in SUFFIXES]
    problems = [problem for file in sorted(files) for problem in problems_in(file)]
    sys.stdout.writelines(f"{problem}\n" for problem in problems)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
