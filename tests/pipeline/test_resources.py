"""Vectors, glossaries, graphs, encoders and trained pipelines, as the components take them in."""

import json

import numpy as np
import pytest
import spacy
from spacy.cli import app as spacy_app
from spacy.vectors import Vectors
from typer.testing import CliRunner

from spacy_flexsts.pipeline.loading import assemble
from spacy_flexsts.text import encoder as encoders


@pytest.mark.parametrize("header", ["3 2\n", ""])
def test_word2vec_and_glove_text(make, sts, tmp_path, header):
    (tmp_path / "in.txt").write_text(
        f"{header}Gato 1 0\ncão 0.6 0.8\nr$ 00 0 1\n", encoding="utf-8"
    )
    nlp = make("pt", "Vectors")
    vectors = nlp.add_pipe("flexsts_vectors")
    vectors.load(tmp_path / "in.txt")
    assert sts(nlp, "gatos", "cão") == pytest.approx(0.6)
    assert nlp("o cão")._.sts_vector == pytest.approx([0.6, 0.8])
    assert nlp.vocab.vectors.shape[0] == 0
    vectors.export(tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(
        encoding="utf-8"
    ) == "3 2\ngato 1 0\ncão 0.6 0.8\nr$_00 0 1\n"


def test_a_broken_vector_file_names_its_line(make, tmp_path):
    (tmp_path / "in.txt").write_text("cat 1 0\ndog 1\n")
    with pytest.raises(ValueError, match="line 2"):
        make("en").add_pipe("flexsts_vectors").load(tmp_path / "in.txt")


def test_the_pipelines_own_vectors(make, sts):
    nlp = make("en", "Vectors")
    nlp.vocab.set_vector("cat", np.array([3, 4], np.float32))
    nlp.vocab.set_vector("Dog", np.array([0, 2], np.float32))
    nlp.add_pipe("flexsts_vectors", config={"source": "vocab"})
    assert sts(nlp, "cat", "dog") == pytest.approx(0.8)
    assert nlp.vocab["cat"].vector.tolist() == [3, 4]


def test_a_glossary_joins_terms_acronyms_and_chains(make, sts, tmp_path):
    path = tmp_path / "glossary.csv"
    path.write_bytes(
        "Sigla;Significado\r\nCC;cartão de crédito\r\n\r\nplástico;CC\r\n".encode("cp1252")
    )
    nlp = make("pt")
    nlp.get_pipe("flexsts_similarity").set_glossary(path)
    assert sts(nlp, "Perdi o plástico", "perdi os cartoes de credito") == 1
    links = nlp("Perdi o CC")._.sts_explain(nlp("Roubaram o cartão de crédito")).links
    assert ("CC", "cartão", "glossary") in [
        (each.a.text, each.b.text, each.reason) for each in links
    ]


def test_a_graph_is_saved_with_the_pipeline(make, sts, tmp_path):
    (tmp_path / "kb.tsv").write_text(
        "gato\tisA\tanimal\tpre\ncão\tisA\tanimal\tpre\n", encoding="utf-8"
    )
    nlp = make("pt", "Inferential")
    nlp.get_pipe("flexsts_similarity").load_graph(tmp_path / "kb.tsv")
    nlp.to_disk(tmp_path / "nlp")
    (tmp_path / "kb.tsv").unlink()
    assert sts(spacy.load(tmp_path / "nlp"), "gatos", "cão") == 1


def test_without_the_extra_an_encoder_names_the_install_command(make, monkeypatch):
    monkeypatch.setattr(encoders, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match=r"pip install .*\[encoder\]"):
        make("en", config={"encoder": "any"})


def test_an_encoder_adds_features_and_reads_to_the_end(make, sample, sts, analyse, encoder):
    nlp = make("en", config={"encoder": encoder})
    a, b, _ = sample["en"][0]
    assert sts(nlp, a, b) == sts(nlp, b, a) != sts("en", a, b)
    assert nlp.get_pipe("flexsts_similarity").fit(sample["en"][:30]).after.pearson > 0.8
    # Far past the model's window, the last word must still count, and have a vector.
    sentences = [analyse["en"]("of the " * 300 + word).sentences[0] for word in ("cat", "tax")]
    cat, tax = encoders.encode(encoder, sentences)
    assert np.linalg.norm(cat.terms) == pytest.approx(1)
    assert not np.allclose(cat.sentence, tax.sentence)


def test_floret_has_a_vector_for_any_word(make, sts):
    nlp = make("en", "Vectors")
    data = np.random.default_rng(0).normal(size=(500, 16)).astype(np.float32)
    nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=data, mode="floret", minn=3, maxn=3)
    vectors = nlp.add_pipe("flexsts_vectors", config={"source": "vocab"})
    x, y = (nlp.vocab.get_vector(word) for word in ("zorbanix", "zorbanex"))
    assert sts(nlp, "zorbanix", "zorbanex") == pytest.approx(
        x @ y / np.linalg.norm(x) / np.linalg.norm(y)
    )
    assert len(vectors.neighbours("zorbanix", 3)) == 3


def test_adapting_beside_an_attached_table_keeps_the_two_spaces_apart(make, sample, sts, tmp_path):
    texts, (a, b, _) = [b for _, b, _ in sample["pt"]], sample["pt"][1]
    plain, attached, by_table = make("pt"), make("pt"), make("pt", "Vectors")
    for nlp in (attached, by_table):
        nlp.add_pipe("flexsts_vectors").build(texts, dimensions=10)
    for nlp in (plain, attached, by_table):
        nlp.get_pipe("flexsts_similarity").adapt(texts, update="average")
    attached.to_disk(tmp_path)
    assert (
        sts(spacy.load(tmp_path), a, b)
        == sts(attached, a, b)
        == sts(plain, a, b)
        != sts("pt", a, b)
    )
    # The two systems read the corpus a little differently, so their adaptations only come near.
    assert attached(a)._.sts_vector == pytest.approx(by_table(a)._.sts_vector, abs=0.03)


def tiny_encoder(kind, name, folder):
    import transformers
    from sentence_transformers import SentenceTransformer, models

    if kind == "static":
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        return SentenceTransformer(modules=[models.StaticEmbedding(tokenizer, embedding_dim=8)])
    if kind == "slow":
        sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
        transformers.BertModel(transformers.BertConfig(vocab_size=400, **sizes)).save_pretrained(
            folder
        )
        transformers.ByT5Tokenizer().save_pretrained(folder)
        return SentenceTransformer(modules=[models.Transformer(str(folder)), models.Pooling(8)])
    model = SentenceTransformer(name, prompts={"query": "query: "}, default_prompt_name="query")
    model.set_pooling_include_prompt(kind == "prompted")
    return model


@pytest.mark.parametrize("kind", ["static", "slow", "prompted", "prompt left out"])
def test_any_encoder_gives_its_own_sentence_vector(make, sts, analyse, encoder, tmp_path, kind):
    model, folder = tiny_encoder(kind, encoder, tmp_path / "parts"), str(tmp_path / "model")
    model.save(folder)
    (found,) = encoders.encode(folder, analyse["en"]("The cat pays tax").sentences)
    assert found.sentence == pytest.approx(
        model.encode("The cat pays tax", normalize_embeddings=True), abs=1e-5
    )
    assert np.linalg.norm(found.terms, axis=1) == pytest.approx([1, 1, 1])
    assert 0 < sts(make("en", config={"encoder": folder}), "a black cat", "a dark cat") < 1


def test_assemble_on_a_sourced_pipeline_equals_fit(root, trained, sample, tmp_path):
    rows = tmp_path / "rows.jsonl"
    rows.write_text(
        "".join(json.dumps({"a": a, "b": b, "gold": g}) + "\n" for a, b, g in sample["pt"])
    )
    path = root / "configs/machine_learning.cfg"
    fitted = assemble(path, trained, fit=False)
    sourced = fitted.pipe_names[:-1]
    config = spacy.util.load_config(path)
    config["nlp"]["pipeline"] = fitted.pipe_names
    config["components"] |= {name: {"source": trained} for name in sourced}
    config["initialize"]["vectors"] = trained
    config["initialize"]["components"]["flexsts_similarity"]["pairs"]["paths"] = [str(rows)]
    config.to_disk(tmp_path / "config.cfg")
    done = CliRunner().invoke(
        spacy_app, ["assemble", str(tmp_path / "config.cfg"), str(tmp_path / "out")]
    )
    assert done.exit_code == 0, done.output

    def weights(nlp):
        return nlp.get_pipe("flexsts_similarity")._heads["pt"].weights.tolist()

    blank = assemble(path, fit=False)
    for nlp in (fitted, blank):
        nlp.get_pipe("flexsts_similarity").fit(sample["pt"])
    assert weights(spacy.load(tmp_path / "out")) == weights(fitted) != weights(blank)


def test_a_glossarys_acronym_does_not_capture_a_stop_word(make, sts):
    nlp = make("pt")
    nlp.get_pipe("flexsts_similarity").set_glossary([["OS", "ordem de serviço"]])
    assert sts(nlp, "abri a OS ontem", "abri a ordem de serviço ontem") == 1
    assert sts(nlp, "vi os carros", "vi carros") == 1


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("Exact", "Exact()"),
        ("Dice", f"Dice(threshold={2 / 3})"),
        ("Lexical", "Lexical()"),
        ("Vectors", "Vectors()"),
        ("WordNet", "WordNet(alpha=0.25)"),
        ("VectorsAndWordNet", "VectorsAndWordNet(use_dice=True, alpha=0.25)"),
        ("Inferential", "Inferential()"),
        ("MilneWitten", "MilneWitten()"),
        ("Maximum", "Maximum()"),
        ("SameTag", "SameType(by='tag')"),
        ("SameFunction", "SameType(by='function')"),
        ("AllWithAll", "AllWithAll()"),
        ("Hungarian", "Hungarian()"),
    ],
)
def test_a_config_can_name_each_measure_and_aligner(name, made):
    resolved = spacy.registry.resolve({"part": {"@misc": f"flexsts.{name}.v1"}})
    assert repr(resolved["part"]) == made
