#!/usr/bin/python3
"""Checks that each folder of the product includes only folders that lie below it.

The argument is the checkout. docs/architecture.md explains the layers.
"""
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder's subfolders, lowest first. "." stands for the folder's own files, which are the
# highest layer unless they are listed.
LAYERS = {
    "include": ["cucc", ".", "cooperative_groups", "nvtx3"],
    "include/cucc": ["api", "abi", "device", "random", "math", "driver", "groups", "libraries",
                     "source"],
    "codegen": ["ir", "target", "library", "ptx", "portable", "fibers", "simd", "sanitizer", "jit"],
    "codegen/simd": ["analysis", "prepare", "regions", "optimise", "widen"],
    "cudafe": ["support", "dialect", "source"],
    "runtime-cpu": ["support", "math", "device", "memory", "schedule", "engine", "jit", "stream",
                    "graph", "sanitizer", "profile", "api", "libraries"],
    "runtime-cpu/api": [".", "runtime", "driver", "nvml"],
    "runtime-cpu/libraries": [".", "blas", "cublas", "cublasLt", "cufft", "curand"],
    "compiler": [".", "openmp", "nvrtc", "tools"],
    "compiler/tools": ["gdb", "opt", "sanitizer", "smi"],
}
# What each top-level folder may include of the others.
MAY_USE = {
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


def layers_of(folder: Path) -> list[str]:
    layers = LAYERS.get(str(folder), [])
    return layers if "." in layers else [*layers, "."]


def is_listed(folder: Path) -> bool:
    return len(folder.parts) == 1 or folder.name in layers_of(folder.parent)


def may_include(user: Path, used: Path) -> bool:
    """Whether the files of the folder `user` may include those of the folder `used`."""
    if user.parts[0] != used.parts[0]:
        return used.parts[0] in MAY_USE[user.parts[0]]
    common = Path(os.path.commonpath([user, used]))
    layers = layers_of(common)
    ours, theirs = ((*folder.relative_to(common).parts, ".")[0] for folder in (user, used))
    return ours in layers and theirs in layers and layers.index(theirs) <= layers.index(ours)


def resolve(file: Path, quote: str, name: str) -> Path | None:
    folders = [file.parent] * (quote == '"') + [Path(), Path("include")]
    paths = (Path(os.path.normpath(folder / name)) for folder in folders)
    return next((path for path in paths if path.is_file()), None)


def problems_in(file: Path) -> Iterator[str]:
    if not is_listed(file.parent):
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
