import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and expected answers beside the checkout, where there is one."""
    if not (SHARED / "data").is_dir():
        pytest.skip("no ../shared folder")
    return SHARED


@pytest.fixture
def command(tmp_path):
    """Run `python -m PACKAGE ARGUMENTS` in a scratch folder."""

    def run(package, *arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", package, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=300,
            **options,
        )

    return run


@pytest.fixture(params=["python", "kernel"])
def engine_path(request, monkeypatch):
    """Force structures that have atoms onto one path, whatever the size of the job."""
    from fca.engine.listing import mining, small

    monkeypatch.setattr(mining, "kernels_are_loaded", lambda _: request.param == "kernel")
    monkeypatch.setattr(small, "MOST_CONCEPTS", 0 if request.param == "kernel" else 10**9)
    monkeypatch.setattr(small, "MOST_MEETS", 10**12)
    return request.param
