"""The time of a whole `fca draw` on each small context, beside that of importing numpy."""

import subprocess
import sys
import tempfile
from functools import partial

from harness import parser, print_header, print_row, timed

import fca


def seconds(*arguments):
    return timed(partial(subprocess.run, [sys.executable, *arguments], check=True), 9, 5)[1]


def main():
    print_header("context", "concepts", "fca draw, s", "import numpy, s", "ratio")
    with tempfile.TemporaryDirectory() as folder:
        for path in sorted((parser(__doc__).parse_args().data / "contexts").glob("*_en.cxt")):
            if (concepts := fca.count_concepts(fca.read(path))) <= 40:
                ours = seconds("-m", "fca", "draw", path, "-o", f"{folder}/out.svg")
                floor = seconds("-c", "import numpy")
                print_row(path.stem, concepts, f"{ours:.3f}", f"{floor:.3f}", f"{ours / floor:.1f}")


if __name__ == "__main__":
    main()
