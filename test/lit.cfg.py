"""The lit suite. docs/development.md explains the substitutions."""
import os
import shlex
import subprocess
import sys
from pathlib import Path

import lit.formats

config = globals()["config"]
lit_config = globals()["lit_config"]

tests = Path(__file__).resolve().parent
prefix = Path(lit_config.params.get("prefix", tests.parent / "build")).resolve()
llvm_tools = lit_config.params.get("llvm_tools", "/usr/lib/llvm-22/bin")

config.name = "cucc"
config.suffixes = [".cu", ".c", ".cpp", ".ll", ".ptx", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = str(tests)
config.test_exec_root = str(prefix / "test")
config.test_format = lit.formats.ShTest(
    execute_external=True,
    preamble_commands=[
        "exec {BASH_XTRACEFD}>&2",  # Keeps the shell's trace out of `2>&1`.
        "rm -rf %t %t.*",
        "export CUCC_CACHE_DIR=%t.cache"])
lit_config.maxIndividualTestTime = 600 + 2 * int(lit_config.params.get("fuzz_seconds", 0))

config.environment["PATH"] = os.pathsep.join([str(prefix / "bin"), llvm_tools, os.environ["PATH"]])
config.environment["CUCC_VERIFY_IR"] = "1"

engines = shlex.join([sys.executable, str(tests / "support" / "engines.py")]) + " --test %s"
config.substitutions += [
    ("%check-core-case", f"{engines} --also=-G --also=--via-source build %t"),
    ("%check-case", f"{engines} --also=--via-source build %t"),
    ("%on-each-engine", f"{engines} run"),
    ("%cucc", "cucc -I %support"),
    ("%python", sys.executable),
    ("%support", str(tests / "support")),
    ("%prefix", str(prefix)),
    ("%root", str(tests.parent)),
]
config.recursiveExpansionLimit = 3

if (prefix / "include/cccl/cuda/__cccl_config").exists():
    config.available_features.add("cccl3")
if Path("/usr/include/thrust").exists():
    config.available_features.add("debian-thrust")
if "ospke" in Path("/proc/cpuinfo").read_text().split():
    config.available_features.add("protection-keys")
if Path("/usr/include/EGL/egl.h").exists():
    config.available_features.add("mesa")
if Path("/usr/bin/mpicxx.openmpi").exists():
    config.available_features.add("open-mpi")
in_container = "unshare --map-root-user --pid --fork --mount-proc test -e /proc/1/task/1/children"
if subprocess.run(in_container.split(), stderr=subprocess.DEVNULL).returncode == 0:
    config.available_features.add("pid-namespaces")
cuda13_headers = Path("/usr/local/cuda-13.0/include")
if cuda13_headers.is_dir():
    config.available_features.add("cuda13-headers")
    config.substitutions.append(("%cuda13-headers", str(cuda13_headers)))
# Tools that ./dev sets up outside PATH.
for optional in ["arm64", "cmake4", "fuzz_seconds", "sccache"]:
    if path := lit_config.params.get(optional):
        config.available_features.add(optional)
        config.substitutions.append((f"%{optional}", path))
