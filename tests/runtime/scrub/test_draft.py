"""The exchange of a store's files, interrupted at each of its steps."""

import itertools
import os
import shutil
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from kith.core.errors import SetupError
from kith.runtime.embedded.directory import DataDirectory
from kith.runtime.embedded.draft import DraftStore

STORE = ["data/databases/neo4j/records", "data/databases/neo4j/schema/segment", "data/transactions/neo4j/log.0"]
TRACES = ["logs/debug.log", "logs/debug.log.1", "unfinished-1/databases/neo4j/records", "hs_err_pid7.log"]
KEPT = {"data/databases/system/records": "logins", "conf/neo4j.conf": "settings"}
BEFORE = dict.fromkeys([*STORE, *TRACES, "data/transactions/neo4j/log.1"], "old") | KEPT
AFTER = dict.fromkeys(STORE, "new") | KEPT


class Killed(BaseException):
    pass


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def files(home):
    return {path.relative_to(home).as_posix(): path.read_text() for path in home.rglob("*") if path.is_file()}


def drafted(folder):
    directory = DataDirectory(folder)
    draft = DraftStore(directory)
    write(directory.home, BEFORE)
    write(draft.path / "neo4j", dict.fromkeys([*STORE, "logs/debug.log", "data/databases/system/records"], "new"))
    return directory.home, draft


def dying_after(steps):
    """Lets so many changes of the file system happen."""
    taken = itertools.count()

    def mortal(call):
        def step(*arguments, **named):
            if next(taken) >= steps:
                raise Killed
            return call(*arguments, **named)

        return step

    return patch.multiple(os, **{name: mortal(getattr(os, name)) for name in ("rename", "replace", "unlink", "rmdir")})


def test_whenever_it_is_interrupted_the_next_start_finds_one_whole_store_and_nothing_of_the_other(tmp_path):
    found = []
    for steps in itertools.count():
        home, draft = drafted(tmp_path / str(steps))
        try:
            with dying_after(steps):
                draft.accept()
                draft.finish()
            break
        except Killed:
            draft.discard()
            draft.finish()
            draft.check_gone()
            found.append(files(home))

    assert len(found) > 20
    assert found == [BEFORE] + [AFTER] * (len(found) - 1)
    assert files(home) == AFTER


def test_an_old_file_that_cannot_be_deleted_is_reported_and_tried_again_and_keeps_no_store_shut(tmp_path):
    home, draft = drafted(tmp_path)
    draft.accept()
    with patch.object(os, "unlink", side_effect=PermissionError):
        draft.finish()

    assert files(home).items() > AFTER.items()
    with pytest.raises(SetupError, match="may hold old files"):
        draft.check_gone()
    draft.finish()
    assert files(home) == AFTER


def test_a_disk_without_room_for_a_second_store_is_refused(tmp_path):
    home, draft = drafted(tmp_path)
    os.truncate(home / STORE[0], 100 << 20)

    with patch.object(shutil, "disk_usage", return_value=SimpleNamespace(free=400 << 20)):
        draft.check_room()
        os.truncate(home / STORE[0], 200 << 20)
        with pytest.raises(SetupError, match=r"needs 528 MiB free .* has 400"):
            draft.check_room()


def test_a_link_inside_the_store_is_refused_as_its_target_would_keep_the_text(tmp_path):
    home, draft = drafted(tmp_path / "data")
    logs = home / "data/transactions/neo4j"
    logs.symlink_to(logs.rename(tmp_path / "elsewhere"))

    with pytest.raises(SetupError, match="is a link"):
        draft.check_room()
