"""Plays calls.txt through the installed wheel. Its argument is the checkout."""

import json
import pickle
import sys
from pathlib import Path

from tightrope import Adaptive, AdaptiveError, Walker

ROOT = Path(sys.argv[1])
GRAPH = (ROOT / "tests/bindings/graph.json").read_text()
adaptive, walker = Adaptive(levels=1), Walker(GRAPH)


def parse(value: str) -> object:
    return json.loads((ROOT / value[1:]).read_text() if value.startswith("@") else value)


def call(verb: str, rest: str) -> str:
    global adaptive, walker
    fields = {it.split("=")[0]: parse(it.split("=")[1]) for it in rest.split() if "=" in it}
    match verb:
        case "new":
            adaptive = Adaptive(**fields)
        case "load":
            adaptive = pickle.loads(pickle.dumps(adaptive))
        case "damaged":
            adaptive = Adaptive.load("{")
        case "resume":
            adaptive = Adaptive.resume(adaptive.save(), **fields)
        case "report":
            adaptive.report(**fields)
        case "again":
            adaptive.decide_again(**fields)
        case "force" | "choose" | "freeze":
            getattr(adaptive, verb)(parse(rest))
        case "chance":
            return f"{adaptive.chance(parse(rest)):.9f}"
        case "walk":
            walker = Walker(GRAPH, **fields)
        case "rewalk":
            walker = Walker.load(GRAPH, walker.save())
        case "walked":
            walker.report(**fields)
    if "walk" in verb:
        return f"{'/'.join(walker.rows)} {walker.save()}"
    reason = adaptive.decision["reason"]
    return f"{adaptive.level} {adaptive.id or '-'} {int(adaptive.done)} {reason} {adaptive.save()}"


for line in (ROOT / "tests/bindings/calls.txt").read_text(encoding="utf-8").splitlines():
    try:
        print(call(*line.partition(" ")[::2]))
    except AdaptiveError as refusal:
        print(refusal.code)
