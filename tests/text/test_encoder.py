"""Which encoder is loaded, on a tiny one with random weights."""

import json
import shutil

import pytest

from spacy_flexsts.text import encoder
from spacy_flexsts.text.encoder import encoder_identity, load_model


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    library = pytest.importorskip("sentence_transformers")
    from transformers import BertConfig, BertModel, BertTokenizer

    raw, folder = tmp_path_factory.mktemp("raw"), tmp_path_factory.mktemp("tiny")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] cat dog".split()
    sizes = {"hidden_size": 4, "intermediate_size": 4, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=7, num_hidden_layers=1, **sizes)).save_pretrained(raw)
    BertTokenizer({word: i for i, word in enumerate(words)}).save_pretrained(raw)
    library.SentenceTransformer(str(raw), device="cpu").save(str(folder), create_model_card=False)
    return folder


@pytest.fixture
def copy(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "copy").resolve()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def reweigh(folder, change):
    from safetensors.numpy import load_file, save_file

    path = folder / "model.safetensors"
    save_file(change(load_file(path)), path, {"format": "pt"})


def test_a_relative_folder_is_made_absolute_and_loaded_once(saved, copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    assert encoder_identity("./copy") == (str(copy), encoder_identity(str(saved)).checksum)
    assert load_model("./copy") is load_model(str(copy))


def test_what_does_not_decide_the_vectors_is_left_out(saved, copy):
    (copy / "README.md").write_text("A new card.")
    reweigh(copy, lambda weights: {k: v for k, v in weights.items() if "pooler" not in k})
    assert encoder_identity(str(copy)).checksum == encoder_identity(str(saved)).checksum


CHANGES = {
    "weights": lambda folder: reweigh(folder, lambda old: {k: v + 1e-3 for k, v in old.items()}),
    "vocabulary": lambda folder: edit(folder / "tokenizer.json", '"dog"', '"cow"'),
    "pooling": lambda folder: edit(folder / "1_Pooling/config.json", '"mean"', '"cls"'),
}


@pytest.mark.parametrize("part", CHANGES)
def test_a_changed_encoder_has_another_checksum(saved, copy, part):
    CHANGES[part](copy)
    assert encoder_identity(str(copy)).checksum != encoder_identity(str(saved)).checksum


def test_the_checksum_is_of_the_loaded_model_though_its_files_change(saved, copy):
    load_model(str(copy))
    edit(copy / "tokenizer.json", '"dog"', '"cow"')
    assert encoder_identity(str(copy)).checksum == encoder_identity(str(saved)).checksum


def test_a_models_own_code_is_not_run(copy):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w').close()\nclass Own: ...\n")
    modules = json.loads((copy / "modules.json").read_text())
    (copy / "modules.json").write_text(json.dumps([modules[0] | {"type": "own.Own"}]))
    with pytest.raises(ValueError, match="needs code of its own"):
        load_model(str(copy))
    assert not (copy / "ran").exists()


def test_a_library_that_would_run_it_is_refused(monkeypatch):
    monkeypatch.setattr(encoder, "version", lambda name: "5.2.0")
    with pytest.raises(ImportError, match="sentence-transformers 6 or later"):
        encoder.require_encoder()
