"""The timing and table code that the benchmark scripts share.

    time_call       one call in this process, repeated if asked
    side_by_side    several calls, taking turns, so that a change of load slows them all alike
    time_command    a whole process, with the peak memory of it and its workers
    time_wekagen    the same for a wekagen command, and `time_python` for any Python script
    time_fresh      a call in a process of its own: the script, the first call, later calls and memory
    print_table     a Markdown table; `as_seconds`, `as_megabytes` and `as_ratio` make its cells
    options_parser  the options `--only` and `--quick`

A script in this folder gets them with `import timing`.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

MOST_REPEATS = 100
SECONDS_BETWEEN_MEMORY_SAMPLES = 0.1


@dataclass
class CallTiming:
    """The wall-clock and CPU seconds of each repeat of a call, and what the last repeat returned."""

    times: list[float] = field(default_factory=list)
    cpu_times: list[float] = field(default_factory=list)
    result: Any = None

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    @property
    def cpu_seconds(self) -> float:
        return statistics.median(self.cpu_times)

    def add_repeat(self, call: Callable[[], Any]) -> None:
        began, cpu_began = time.perf_counter(), time.process_time()
        self.result = call()
        self.times.append(time.perf_counter() - began)
        self.cpu_times.append(time.process_time() - cpu_began)


@dataclass(frozen=True)
class CommandTiming:
    """`megabytes` is the largest sampled sum over the process and its workers. `output` is its stdout."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class FreshTiming:
    """A call in a process of its own.

    `script_seconds` covers start-up, set-up and the first call. `seconds` and `cpu_seconds` are medians of
    the later calls. `megabytes` is the process's peak, imports included, of which `added_megabytes` came
    after the set-up.
    """

    script_seconds: float
    first_seconds: float
    seconds: float
    cpu_seconds: float
    megabytes: float
    added_megabytes: float


def side_by_side(calls: Mapping[str, Callable[[], Any]], repeat_for: float = 0) -> dict[str, CallTiming]:
    """Make the calls in turn, and go round again until `repeat_for` seconds have passed."""
    timings = {name: CallTiming() for name in calls}
    deadline = time.perf_counter() + repeat_for
    for _ in range(MOST_REPEATS):
        for name, call in calls.items():
            timings[name].add_repeat(call)
        if time.perf_counter() >= deadline:
            break
    return timings


def time_call(call: Callable[[], Any], repeat_for: float = 0) -> CallTiming:
    """Make the call once, and again until `repeat_for` seconds have passed."""
    return side_by_side({"call": call}, repeat_for)["call"]


def time_command(*command: object, environment: Mapping[str, object] | None = None) -> CommandTiming:
    """Run a command, which can import the scripts of this folder. A failure ends the benchmark."""
    import psutil

    words = [str(word) for word in command]
    variables = os.environ | {name: str(value) for name, value in (environment or {}).items()}
    search_path = [str(Path(__file__).resolve().parent), variables.get("PYTHONPATH")]
    variables["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    ended, samples = threading.Event(), [0]

    def sample_memory() -> None:
        while not ended.wait(SECONDS_BETWEEN_MEMORY_SAMPLES):
            with suppress(psutil.Error):  # one of them has just ended
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family))

    began, cpu_began = time.perf_counter(), _cpu_of_children()
    process = psutil.Popen(words, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    threading.Thread(target=sample_memory, daemon=True).start()
    output, messages = process.communicate()
    seconds = time.perf_counter() - began
    ended.set()
    if process.returncode:
        raise SystemExit(f"{shlex.join(words)}\nended with status {process.returncode}:\n{messages}")
    return CommandTiming(seconds, _cpu_of_children() - cpu_began, max(samples) / 1e6, output)


def time_python(*arguments: object, environment: Mapping[str, object] | None = None) -> CommandTiming:
    return time_command(sys.executable, *arguments, environment=environment)


def time_wekagen(*arguments: object, environment: Mapping[str, object] | None = None) -> CommandTiming:
    return time_python("-m", "wekagen", *arguments, environment=environment)


def time_fresh(setup: str, call: str, repeat_for: float = 0) -> FreshTiming:
    """In a new process run the code `setup`, then the code `call` twice, or for `repeat_for` seconds more."""
    done = time_python(__file__, setup, call, repeat_for, time.time())
    return FreshTiming(**json.loads(done.output.splitlines()[-1]))


def _time_here(setup: str, call: str, repeat_for: float, launched: float) -> FreshTiming:
    import psutil

    names: dict[str, Any] = {}
    exec(setup, names)
    code = compile(call, "<call>", "exec")
    before = psutil.Process().memory_info().rss / 1e6
    first = time_call(lambda: exec(code, names))
    script_seconds = time.time() - launched
    later = time_call(lambda: exec(code, names), repeat_for)
    peak = _peak_megabytes()
    return FreshTiming(script_seconds, first.seconds, later.seconds, later.cpu_seconds, peak, peak - before)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _peak_megabytes() -> float:
    if sys.platform == "linux":  # getrusage would include the parent's peak
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def as_seconds(seconds: float) -> str:
    return f"{seconds:,.0f} s" if seconds >= 100 else f"{seconds:.3g} s"


def as_megabytes(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"


def as_ratio(numerator: float, denominator: float) -> str:
    return f"{numerator / denominator:.1f}x"


def print_table(rows: Iterable[Mapping[str, object]], title: str = "") -> None:
    """Print rows, keyed by heading, as Markdown, with floats to three digits. No rows print nothing."""
    from tabulate import tabulate

    cells = [{heading: _cell(value) for heading, value in row.items()} for row in rows]
    if not cells:
        return
    if title:
        print(title, end="\n\n")
    print(tabulate(cells, "keys", "github", disable_numparse=True), end="\n\n", flush=True)


def _cell(value: object) -> object:
    return f"{value:.3g}" if isinstance(value, float) else value


def options_parser(description: str | None, parts: Sequence[str], quick: str = "") -> argparse.ArgumentParser:
    """A parser with `--only PART...`, and with `--quick` if `quick` says what that does."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts), help="run these parts only")
    if quick:
        parser.add_argument("--quick", action="store_true", help=quick)
    return parser


if __name__ == "__main__":  # the process that `time_fresh` starts
    print(json.dumps(asdict(_time_here(sys.argv[1], sys.argv[2], float(sys.argv[3]), float(sys.argv[4])))))
