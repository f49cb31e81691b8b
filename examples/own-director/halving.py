"""A staircase whose step is halved each time the result turns, down to a least step."""

import json
import os
import sys

TARGET = float(os.environ.get("TIGHTROPE_TARGET", "0.7"))


def main() -> None:
    difficulty, step, last = 0.3, 0.5, None
    print(json.dumps({"difficulty": difficulty}), flush=True)
    for line in sys.stdin:
        won = json.loads(line)["won"]
        if last is not None and won != last:
            step = max(step / 2, 0.08)
        difficulty, last = min(1, max(0, difficulty + step * (won - TARGET))), won
        print(json.dumps({"difficulty": difficulty}), flush=True)


main()
