"""Passes one channel of a Lab Streaming Layer stream on to a study's page on this computer.

pip install pylsl websockets
python relay.py --origin https://your-study.example --type HeartRate
"""

import argparse
import json
import math

from pylsl import StreamInlet, resolve_byprop
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--origin", required=True, help="the only site that may listen")
    parser.add_argument("--type", required=True, help="the stream's type")
    parser.add_argument("--channel", type=int, default=0)
    parser.add_argument("--port", type=int, default=8765)
    options = parser.parse_args()

    streams = resolve_byprop("type", options.type, timeout=10)
    if len(streams) != 1:
        parser.error(f"{len(streams)} streams have the type {options.type}; start exactly one")
    if not 0 <= options.channel < streams[0].channel_count():
        parser.error(f"the channels run from 0 to {streams[0].channel_count() - 1}")

    def relay(page: ServerConnection) -> None:
        inlet = StreamInlet(streams[0])
        try:
            while True:
                sample, _ = inlet.pull_sample(timeout=1)
                value = sample[options.channel] if sample else math.nan
                page.send(json.dumps({"value": value if math.isfinite(value) else None}))
        except ConnectionClosed:
            inlet.close_stream()

    with serve(relay, "127.0.0.1", options.port, origins=[options.origin.rstrip("/")]) as server:
        print(f"Relaying on ws://127.0.0.1:{server.socket.getsockname()[1]}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
