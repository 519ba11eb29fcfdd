"""Runs a test's program on every engine, and checks which of its kernels vectorise.

A test declares each kernel that the SIMD engine leaves to fibers on a line of its own:

    // FIBERS: name[: part of the reason]

A template's name without arguments stands for all of its instances. A case that the C++ source
output refuses says so, and must then be refused:

    // NO-SOURCE: part of the error

Other cases with inline PTX, CCCL or flushed denormals are not built that way, nor are those with:

    // NATIVE-ONLY: reason

Every case also runs under cucc-sanitizer, which must find only what the case declares:

    // FINDS: rule...
"""
import argparse
import difflib
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ENGINES = [
    {},
    {"CUCC_ENGINE": "fibers"},
    {"CUCC_ENGINE": "simd"},
    {"CUCC_ENGINE": "simd", "CUCC_CPU": "x86-64-v3"},
]
FALLBACK = re.compile(r"^cucc: kernel (.+?) runs on fibers: (.*)\n", re.M)
UNTRANSLATABLE = re.compile(
    r"\basm\b|#include <(cuda|cub|thrust)/|-ftz=true|use_fast_math|^// NATIVE-ONLY: .", re.M)


def execute(command, settings=None, status=0):
    settings = settings or {}
    title = shlex.join([f"{name}={value}" for name, value in settings.items()] + command)
    try:
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, timeout=240,
                              encoding="utf-8", errors="surrogateescape")
    except subprocess.TimeoutExpired:
        sys.exit(f"{title}\ntimed out")
    if done.returncode != status:
        sys.exit(f"{title}\n{done.stdout}{done.stderr}exited with {done.returncode}")
    return title, done


def compare(title, expected, actual):
    if actual != expected:
        lines = difflib.unified_diff(expected.splitlines(True), actual.splitlines(True),
                                     "expected", "actual", n=1)
        sys.exit(f"{title}\n{''.join(lines)}")


def spellings(kernel):
    """The names by which a test may declare a kernel."""
    name = execute(["llvm-cxxfilt", "--no-params", kernel])[1].stdout.strip()
    name = name.removeprefix("void ").replace("(anonymous namespace)::", "")
    return {name, re.split("[<(]", name)[0]}


def check_fallbacks(title, test, stderr):
    declared = re.findall(r"^// FIBERS: (.+?)(?:: (.*))?$", test.read_text(errors="replace"), re.M)
    unused, problems = set(declared), []
    for kernel, reason in FALLBACK.findall(stderr):
        names = spellings(kernel)
        matches = {(name, part) for name, part in declared if name in names and part in reason}
        unused -= matches
        if not matches:
            problems.append(f"{max(names, key=len)} does not vectorise: {reason}")
    problems += [f"{name} is declared FIBERS, but did not fall back" for name, _ in unused]
    if problems:
        sys.exit("\n".join([title] + problems))


def run_on_each_engine(test, command, expected=None):
    """Returns the output, which must be `expected`, or else the same on every engine."""
    for settings in ENGINES:
        title, done = execute(command, settings)
        expected = done.stdout if expected is None else expected
        compare(title, expected, done.stdout)
        if settings.get("CUCC_ENGINE") == "simd":
            check_fallbacks(title, test, done.stderr)
    return expected


def declared_findings(text):
    return set(" ".join(re.findall(r"^// FINDS: (.+)$", text, re.M)).split())


def check_findings(program, text, expected):
    log = program + ".sarif"
    title, done = execute(["cucc-sanitizer", "--error-exitcode=0", "--sarif", log, program])
    found = {result["ruleId"] for result in json.loads(Path(log).read_text())["runs"][0]["results"]}
    declared = declared_findings(text)
    if found != declared:
        sys.exit(f"{title}\n{done.stderr}found {found or 'nothing'}, not {declared or 'nothing'}")
    if "race" not in found:
        compare(title, expected, done.stdout)


def check_case(args):
    program, *flags = args.command
    expected = args.test.with_suffix(".expected").read_text("utf-8", "surrogateescape")

    compile_case = ["cucc", "-arch=sm_80", "-std=c++17", "-I", str(Path(__file__).parent),
                    str(args.test), *flags]
    execute([*compile_case, "-o", program])
    run_on_each_engine(args.test, [program], expected)
    title, done = execute([program], {"CUCC_SCHEDULE": "shuffle"})
    text = args.test.read_text(errors="replace")
    # A shuffled schedule is meant to expose a race.
    if "race" not in declared_findings(text):
        compare(title, expected, done.stdout)
    check_findings(program, text, expected)
    refusal = re.search(r"^// NO-SOURCE: (.+)$", text, re.M)
    for flag in args.also:
        if flag == "--via-source" and refusal:
            title, done = execute([*compile_case, flag, "-o", program + flag], status=1)
            if refusal[1] not in done.stderr:
                sys.exit(f"{title}\n{done.stderr}lacks '{refusal[1]}'")
            continue
        if flag == "--via-source" and UNTRANSLATABLE.search(text):
            continue
        execute([*compile_case, flag, "-o", program + flag])
        title, done = execute([program + flag])
        compare(title, expected, done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", type=Path, required=True)
    parser.add_argument("--also", action="append", default=[], help="also build with this flag")
    parser.add_argument("action", choices=["build", "run"])
    parser.add_argument("command", nargs=argparse.REMAINDER,
                        help="build: the program to write and flags; run: a command")
    args = parser.parse_args()
    if args.action == "build":
        check_case(args)
    else:
        sys.stdout.reconfigure(errors="surrogateescape")
        sys.stdout.write(run_on_each_engine(args.test, args.command))


if __name__ == "__main__":
    main()
