"""Time and memory of reading large files, and of refusing damaged ones under a 1 GB cap."""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import parser, print_header, print_row

MEASURE = """
import fca, json, resource, sys, time
def peak(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
before, start = peak(), time.process_time()
rows = len(fca.read(sys.argv[1]))
print(json.dumps([rows, time.process_time() - start, peak(), peak() - before]))
"""
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
DAMAGED = {
    "cut-short.cxt": b"B\n\n3\n2\n\ng\nh\ni\na\nb\nX.\n",
    "cut-short.csv.gz": gzip.compress(b",a,b\ng,X,\n" * 100)[:-12],
    "billion.cxt": b"B\n\n1000000000\n1000000000\n\ng\n",
    "billion.slf": b"[Lattice]\n1000000000\n1000000000\n[Objects]\ng\n",
    "ten-gigabytes.dat.gz": gzip.compress(b"1 2\n" * (1 << 18)) * 10_000,
    "ten-gigabytes-loosely-packed.csv.gz": gzip.compress(b"g,X\n" * (1 << 18), 1) * 10_000,
    "deep.json": b"[" * 5_000_000,
    "deep.cex": b"<a>" * 5_000_000,
    "entities.cex": f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e9;</a>'.encode(),
}


def measured(path):
    """Rows, the least CPU seconds of three runs, and the peak and added megabytes."""
    command = [sys.executable, "-c", MEASURE, path]
    return min((json.loads(subprocess.check_output(command)) for _ in range(3)), key=lambda r: r[1])


def growth(path, folder, header_lines):
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    head, body = b"".join(lines[:header_lines]), b"".join(lines[header_lines:])
    (larger := folder / path.name).write_bytes(gzip.compress(head + body * 10, 6))
    one, ten = measured(path), measured(larger)
    assert ten[0] == 10 * one[0]
    for rows, seconds, peak, added in one, ten:
        print_row(path.name, f"{rows:,}", f"{seconds:.2f}", f"{peak:.0f}", f"{added:.0f}")
    print_row("", "ratio", *(f"{b / a:.1f}" for a, b in zip(one[1:], ten[1:], strict=True)))


def refusal(path):
    start = time.perf_counter()
    result = subprocess.run(
        [sys.executable, "-m", "fca", "info", path.name],
        cwd=path.parent,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
    )
    assert result.returncode == 2 and result.stderr.count("\n") == 1, result.stderr
    print_row(
        path.name,
        f"{time.perf_counter() - start:.2f}",
        result.stderr.split(": ", 2)[2][:60].strip(),
    )


def main():
    data = parser(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_header("File", "Rows", "CPU seconds", "Peak MB", "MB above `import fca`")
        growth(data / "fimi/retail.dat.gz", folder, 0)
        growth(data / "uci/adult.csv.gz", folder, 1)
        print()
        print_header("File", "Seconds, whole command", "Message")
        for file, content in DAMAGED.items():
            (folder / file).write_bytes(content)
            refusal(folder / file)


if __name__ == "__main__":
    main()
