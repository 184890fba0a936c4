import shutil
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import fca
from fca.workbench.document import Document
from fca.workbench.home import Home
from fca.workbench.server import Server
from tests.serving import Client

EXAMPLES = Path(__file__).resolve().parents[3] / "docs" / "examples"


@pytest.fixture
def instruments(tmp_path):
    return Path(shutil.copy(EXAMPLES / "instruments.csv", tmp_path))


@pytest.fixture
def loans(tmp_path):
    """Young tenants default, and nobody else does."""
    dice = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "age": dice.integers(18, 70, 400),
            "home": dice.choice(["own", "rent", "free"], 400),
            "job": dice.choice(["clerk", "cook", "nurse"], 400),
            "sum": dice.integers(5, 90, 400) * 100,
        }
    )
    frame["end"] = np.where((frame["age"] <= 30) & (frame["home"] == "rent"), "lost", "paid")
    frame.to_csv(path := tmp_path / "loans.csv", index=False)
    return path


@pytest.fixture
def serve(tmp_path):
    """Start the server in a thread, on a file or on a new table, and give a client of it."""
    started = []

    def start(path=None, **options):
        if path is None:
            document = Document(fca.Context([], [], []), Home(tmp_path / "untitled.csv"))
        else:
            document = Document(fca.read(path, **options), Home(path, options).looked_at())
        server = Server(document)
        started.append((server, threading.Thread(target=server.run_until_stopped)))
        started[-1][1].start()
        return Client(server.address)

    yield start
    for server, thread in started:
        server.should_exit = server.force_exit = True
        thread.join()
