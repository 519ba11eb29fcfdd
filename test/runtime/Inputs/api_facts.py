"""Writes a program that prints every fact that the API headers in a directory declare.

Usage: api_facts.py DIRECTORY [HEADER...], where the runtime's headers are the default.
Built against two sets of headers, it prints the same if they agree. With COMPARED it leaves out
what cucc has beyond CUDA 13.0.
"""
import json
import re
import subprocess
import sys

INCLUDES = "".join(f"#include <{name}.h>\n" for name in sys.argv[2:] or [
    "cuda", "cuda_gl_interop", "cuda_occupancy", "cuda_profiler_api", "cuda_runtime_api", "cudaGL",
    "cudaProfiler", "cudaTypedefs", "library_types"])
# Only kernels or Clang's launches use these, or CUDA has them under another name.
OURS = re.compile(r"__cu|cudaGetParameterBuffer|cudaGraphSetConditional"
                  r"|cuCtxCreate_v[23]|cuGetProcAddress"
                  r"|cudaStream(Graph)?(TailLaunch|FireAndForget)|reserved")
# The libraries' headers bring the runtime's, which are compared apart.
WANTED = re.compile(r"(?i)cu(blas|fft|da(Lib)?Xt)" if sys.argv[2:]
                    else r"(__)?cu|CU|dim3|[a-z]+[1-4](_\d+a)?$")
# C++ has several functions of each of these names.
OVERLOADED = re.compile(r"cublas(Gemm(|Batched|StridedBatched)Ex|[GS]etEmulationStrategy)$")


def clang(*flags):
    command = ["clang", "-std=c99", "-pedantic-errors", "-Wno-c11-extensions", "-xc", "-",
               "-I", sys.argv[1], *flags]
    return subprocess.run(command, input=INCLUDES, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


MACROS = clang("-E", "-dM")
UNVERSIONED = {symbol: name for name, symbol in re.findall(r"#define (cu\w+) (cu\w+_v\d)", MACROS)}


def children(node, kind):
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def facts(node):
    """Pairs of a declaration and an expression about it."""
    name = node.get("name", "")
    if node["kind"] == "EnumDecl":
        for constant in children(node, "EnumConstantDecl"):
            if not constant["name"].startswith("CUCC_"):
                yield constant, f"VALUE({constant['name']})"
    elif node["kind"] == "RecordDecl" and node.get("completeDefinition") and name[:2] != "__":
        if name:
            yield node, f"LAYOUT({name})"
        for field in children(node, "FieldDecl"):
            if name and "name" in field:
                yield field, f"FIELD({name}, {field['name']})"
    elif node["kind"] == "FunctionDecl" and not node.get("inline") and not OVERLOADED.match(name):
        yield node, f"FUNCTION({UNVERSIONED.get(name, name)})"


print(INCLUDES + r"""#include <cstdio>
#include <cstddef>
#include <dlfcn.h>
#include <typeinfo>
long placeInLibrary(void *function) {
  Dl_info library;
  dladdr(function, &library);
  return (char *)function - (char *)library.dli_fbase;
}
#define VALUE(name) printf(#name " %lld\n", (long long)name);
#define LAYOUT(name) printf(#name " %zu %zu\n", sizeof(name), alignof(name));
#define FIELD(name, field) \
  printf(#name "." #field " %zu %zu\n", offsetof(name, field), sizeof(name::field));
#define FUNCTION(f) printf(#f " %s %lx\n", typeid(f).name(), placeInLibrary((void *)&f));
int main() {""")
for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
    names = [node.get("name", "")] + [c["name"] for c in children(node, "EnumConstantDecl")]
    if not any(WANTED.match(name) for name in names):
        continue
    for declaration, fact in facts(node):
        if node["kind"] == "FunctionDecl" and not re.match("(__)?cu", node["name"]):
            continue
        removed = children(declaration, "DeprecatedAttr") or OURS.search(fact)
        print(f"#ifndef COMPARED\n{fact}\n#endif" if removed else fact)
for name in re.findall(r"#define ((?:cuda|CU_|CUDA_|CUDART_|CUBLAS|CUFFT_)\w+) [-(0-9]", MACROS):
    if WANTED.match(name) and not OURS.search(name):
        print(f"VALUE({name})")
print("}")
