"""The store of vectors saves work, and never gives a vector that the encoder would not."""

import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers import build_model
from senseshift.corpus.usage_table import sentence_shards
from senseshift.encoding.encoder import SentenceEncoder
from senseshift.encoding.passages import Passage
from senseshift.encoding.settings import Compute
from senseshift.encoding.store import VectorStore
from senseshift.encoding.stored import ARRAY, allocate
from senseshift.files import write_json
from senseshift.scorers.opening import usage_vectors
from senseshift.scorers.settings import Score
from senseshift.stages import encode

PASSAGES = [Passage([0, 7, 8, 2], [(0, [1]), (1, [2])]), Passage([0, 9, 2], [(2, [1])])]


def job(passages=PASSAGES, slot="first", encoder="same"):
    folder = Path(f"job{len(list(Path().glob('job*')))}")
    folder.mkdir()
    return VectorStore(Path("store"), slot, encoder, passages, allocate(folder, (3, 1, 4)))


def finish(store, first_value=1):
    store.array[:] = first_value + np.arange(3)[:, None, None]
    store.note(range(3))
    store.keep()
    return store


def test_vectors_are_found_from_any_slot_and_in_any_row(here):
    finish(job())
    moved = [Passage([0, 9, 2], [(0, [1])]), Passage([0, 7, 8, 2], [(1, [1, 2]), (2, [2])])]
    later = job(moved, "second")
    assert later.recall() == [Passage([0, 7, 8, 2], [(1, [1, 2])])]
    assert later.array[[0, 2], 0, 0].tolist() == [3, 2]
    assert job(encoder="another").recall() == PASSAGES


@pytest.mark.parametrize("name", ["first.index", "first.vectors"])
@pytest.mark.parametrize("damage", [lambda held: held[:-5], lambda held: held[::-1], lambda _: b"", None])
def test_damage_only_costs_time(here, name, damage):
    finish(job())
    file = here / "store" / name
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    else:
        file.unlink()
    later = job()
    missing = [row for passage in later.recall() for row, _ in passage.targets]
    assert 2 in missing
    assert all((later.array[row] == row + 1).all() for row in {0, 1} - set(missing))


def test_an_index_beside_another_runs_vectors_finds_nothing(here):
    finish(job())
    index = (here / "store/first.index").read_bytes()
    finish(job(encoder="another"), first_value=50)
    (here / "store/first.index").write_bytes(index)
    assert job().recall() == PASSAGES


def test_a_slot_is_replaced_and_takes_no_space_of_its_own(here):
    last = [finish(job(encoder=name)) for name in "abc"][-1]
    last.keep()
    assert sorted(path.name for path in Path("store").iterdir()) == ["first.index", "first.vectors"]
    assert Path("store/first.vectors").samefile(last.array.filename)


def test_a_disk_without_hard_links_gets_a_copy(here, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    finish(job())
    assert job().recall() == []


@pytest.fixture
def run_encode(here, model, monkeypatch):
    """Runs the stage on three sentences, and gives its vectors and how many passages it encoded."""
    folder = shutil.copytree(model, here / "tiny")
    write_json(here / "model.json", {"name": "tiny", "folder": str(folder), "revision": None, "depth": 6})
    texts = ["bank", "bank and table", "bank near the table"]
    columns = {"text_start": 0, "text_end": 4, "identifier": texts, "word": "bank", "sentence": 0}
    pd.DataFrame({"text": texts, **columns}).to_parquet("usages.parquet")
    plain = SentenceEncoder.vectors

    def run(killed_after=None, code="code", **keys):
        encoded = []

        def vectors(encoder, batch):
            if len(encoded) == killed_after:
                raise KeyboardInterrupt
            encoded.extend(batch)
            return plain(encoder, batch)

        monkeypatch.setattr(SentenceEncoder, "vectors", vectors)
        shutil.rmtree("vectors", ignore_errors=True)
        encode.run(
            scores=[Score(**{"scorer": "cosine-2", "model": "tiny", "precision": "float32"} | keys)],
            shard=0,
            shards=1,
            slot="only",
            code=code,
            compute=Compute(device="cpu", batch_subwords=1, checkpoint_seconds=0),
            results=here,
            model=here / "model.json",
            usages=here / "usages.parquet",
            vectors=here / "vectors",
        )
        return np.load(here / "vectors" / ARRAY), len(encoded)

    return run


def test_a_killed_job_goes_on_where_it_stopped(run_encode):
    with pytest.raises(KeyboardInterrupt):
        run_encode(killed_after=2)
    resumed, encoded = run_encode()
    assert (encoded, run_encode()[1]) == (1, 0)
    shutil.rmtree("cache")
    assert (run_encode()[0] == resumed).all()


@pytest.mark.parametrize("change", [{"scorer": "cosine-3"}, {"precision": "bfloat16"}, {"code": "edited"}])
def test_another_encoder_reuses_nothing(run_encode, change):
    run_encode()
    assert run_encode(**change)[1] == 3


def test_new_weights_of_the_old_size_and_date_are_noticed(run_encode, here):
    before, _ = run_encode()
    weights = here / "tiny/model.safetensors"
    old = weights.stat()
    build_model(here / "other", spread=0.3)
    weights.write_bytes((here / "other/model.safetensors").read_bytes())
    os.utime(weights, ns=(old.st_atime_ns, old.st_mtime_ns))
    after, encoded = run_encode()
    assert (weights.stat().st_size, encoded) == (old.st_size, 3)
    assert not np.allclose(before, after, atol=0.01)


def test_only_a_large_table_is_encoded_in_shards_and_reads_back_in_order(here, run_encode):
    texts = [f"bank {number}" for number in range(700)]
    columns = {"text_start": 0, "text_end": 4, "identifier": texts, "word": "bank", "sentence": range(700)}
    table, usages = pd.DataFrame({"text": texts, **columns}), here / "usages.parquet"
    table[:50].to_parquet(usages)
    assert set(sentence_shards(usages, 4)) == {0}
    table.to_parquet(usages)
    assert set(sentence_shards(usages, 4)) == {0, 1}

    score = Score(scorer="cosine-2", model="tiny", precision="float32")
    folders = [here / f"shard{shard}" for shard in range(4)]
    for shard, folder in enumerate(folders):
        files = {"results": here, "model": here / "model.json", "usages": usages, "vectors": folder}
        encode.run(
            scores=[score], shard=shard, shards=4, slot=str(shard), code="", compute=Compute(), **files
        )
    sharded = usage_vectors(score, usages, folders)(np.arange(700))
    assert np.allclose(sharded, run_encode()[0], atol=0.01)
