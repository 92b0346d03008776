"""two_nodes.py FOLDER WORDS...: run a command on two Ray nodes on loopback, and kill one midway."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # keeps Ray on loopback, on Linux too

import ray
from ray.cluster_utils import Cluster

# isort: split
import psutil  # Ray brings it


def playing_on(node):
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    return [each for each in raylet.children(recursive=True) if "_play_on_node" in title(each)]


def title(process):
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def main(folder, *words):
    # Ray's API server asks the clouds' metadata addresses where it is, even with reporting off.
    ray._private.node.Node.start_api_server = lambda *_, **__: None
    cluster = Cluster(enable_token_auth=False)
    try:
        _, doomed = (cluster.add_node(node_ip_address="127.0.0.1") for _ in range(2))
        command = [sys.executable, "-m", "touchline", *words, f"--cluster={cluster.address}"]
        results = Path(folder, "results.jsonl")
        with subprocess.Popen(command) as series:
            while not (results.exists() and (busy := playing_on(doomed))):
                assert series.poll() is None, "the second node was never seen playing"
                time.sleep(0.05)
            for worker in busy:
                worker.send_signal(signal.SIGSTOP)
            print(f"Killing a node after {results.read_text().count('seed')}", file=sys.stderr)
            cluster.remove_node(doomed, allow_graceful=False)
            for worker in filter(psutil.Process.is_running, busy):
                worker.kill()
        sys.exit(series.returncode)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
