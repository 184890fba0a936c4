"""A workbench as its page talks to it, and one that runs as a command."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Client:
    def __init__(self, address):
        self.address, self.origin = address, "/".join(address.split("/")[:3])
        self.http = httpx.Client(
            base_url=address, headers={"Origin": self.origin}, timeout=120, trust_env=False
        )

    def post(self, call, /, **data):
        return self.http.post(f"api/{call}", json=data)

    def ask(self, call, /, **data):
        response = self.post(call, **data)
        assert response.status_code == 200, response.text
        return response.json()

    def attempt(self, call, /, **data):
        """A command, from a page that is up to date."""
        return self.post(call, revision=self.ask("summary")["revision"], **data)

    def command(self, call, /, **data):
        return self.ask(call, revision=self.ask("summary")["revision"], **data)

    def edit(self, do, **data):
        return self.command("edit", edit={"do": do, **data})

    def flip(self, row, column):
        return self.edit("fill", rows=[row, row + 1], columns=[column, column + 1], text=None)

    def table(self):
        """The heads, and each row with its name first."""
        heads = self.ask("summary")["heads"]
        block = self.ask("cells", rows=[0, 10_000], columns=[0, len(heads)])
        return [heads, *([n, *row] for n, row in zip(block["names"], block["cells"], strict=True))]


@contextmanager
def running(folder, *arguments, **options):
    """The process of `fca open`, and the address that it printed."""
    line = [sys.executable, "-m", "fca", "open", *map(str, arguments), "--no-browser"]
    with subprocess.Popen(
        line, cwd=folder, stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGTERM)
