"""Checks that each planted bug, and nothing else, is found at its line, by its own tool alone."""
import json
import re
import subprocess
import sys
from pathlib import Path

TOOLS = ["memcheck", "racecheck", "initcheck", "synccheck"]
RULES = {
    "barrier in divergent code": "divergent-barrier",
    "out-of-bounds": "out-of-bounds",
    "host dereference": "host-access",
    "leak": "leak",
    "misaligned": "misaligned",
    "race within a warp": "lock-step",
    "race,": "race",
    "uninitialised": "uninitialised",
    "use after free": "use-after-free",
    "not in the mask": "wrong-mask",
}


def check(program, *options):
    log = program + ".sarif"
    done = subprocess.run(["cucc-sanitizer", "--sarif", log, *options, program],
                          capture_output=True, text=True)
    return done, json.loads(Path(log).read_text())["runs"][0]["results"]


def lines_of(result):
    places = [each["physicalLocation"] for each in result["locations"] + result["relatedLocations"]]
    return [f"{Path(p['artifactLocation']['uri']).name}:{p['region']['startLine']}" for p in places]


for source in sorted(Path(__file__).with_suffix("").glob("*.cu")):
    print(source.name)
    program, text = f"{sys.argv[1]}.{source.stem}", source.read_text()
    subprocess.run(["cucc", "-lineinfo", source, "-o", program], check=True)
    done, results = check(program, "--leak-check", "full")
    bug = re.search(r"// BUG: (.*)", text)
    if not bug:
        assert (done.returncode, done.stderr, results) == (0, "", []), done
        continue
    place = f"{source.name}:{text.count(chr(10), 0, bug.start()) + 1}"
    [rule] = [rule for words, rule in RULES.items() if words in bug[1]]
    assert [result["ruleId"] for result in results] == [rule], done.stderr
    assert place in lines_of(results[0]) and place + "\n" in done.stderr, done.stderr
    assert done.returncode == (results[0]["level"] == "error"), done

    own = re.search(r"// tool: (\w+)", text)[1].replace("none", "memcheck")
    for tool in TOOLS:
        leaks = ["--leak-check", "full"] if tool == "memcheck" else []
        found = [result["ruleId"] for result in check(program, "--tool", tool, *leaks)[1]]
        # A fault ends the kernel under any tool.
        expected = [rule] if tool == own else ["fault"] if rule == "misaligned" else []
        assert found == expected, (tool, found)
