import pytest

import fca


@pytest.fixture
def read(tmp_path):
    """Save a text as a file, and read that."""

    def read(text, name="table.csv", saved_as="utf-8", reader=fca.read, **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return reader(tmp_path / name, **options)

    return read
