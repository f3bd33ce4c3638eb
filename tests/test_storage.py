import io
from pathlib import Path

import numpy as np
import pytest

from spacy_flexsts import storage


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", 99)
        saved = storage.pack("index", {})
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        storage.unpack("index", saved)


def test_any_damage_is_a_clear_error_or_harmless():
    saved = storage.pack("index", {"numbers": np.arange(3)})
    for at in range(len(saved)):
        try:
            state = storage.unpack(
                "index", saved[:at] + bytes([saved[at] ^ 0x55]) + saved[at + 1 :]
            )
        except ValueError as error:
            assert "damaged" in str(error)
        else:
            assert state["numbers"].tolist() == [0, 1, 2]


def test_an_array_that_is_cut_short_by_its_header_is_damage():
    saved = storage.pack("index", {"numbers": np.arange(90_000)})
    with pytest.raises(ValueError, match="damaged"):
        storage.unpack("index", saved.replace(b"(90000,)", b"(10000,)"))


@pytest.mark.parametrize(("make", "mode"), [(Path.touch, 0o640), (Path.mkdir, 0o750)])
def test_a_scratch_path_is_no_more_readable_than_what_it_replaces(tmp_path, make, mode):
    make(path := tmp_path / "private")
    path.chmod(mode)
    with storage.replacing(path) as scratch:
        assert scratch.stat().st_mode & 0o077 == 0
    assert path.stat().st_mode & 0o777 == mode


def test_a_pickle_inside_is_not_loaded():
    buffer = io.BytesIO()
    np.savez(buffer, header=np.array([{}], object))
    with pytest.raises(ValueError, match="damaged"):
        storage.unpack("index", buffer.getvalue())


def test_shipped_data_leaves_the_wheel_under_100_mb():
    folder = Path(storage.__file__).with_name("data")
    assert sum(file.stat().st_size for file in folder.iterdir()) < 95e6
