"""Prints the events of a timeline, one to a line, each with its track's last name."""
import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    events = json.load(file)["traceEvents"]
tracks = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
for event in events:
    if event["ph"] != "M":
        assert event["ts"] >= 0 and event.get("dur", 0) >= 0
        print(event["ph"], f"[{tracks.get(event['tid'], '')}]", event["cat"], ascii(event["name"]),
              event.get("args", ""))
