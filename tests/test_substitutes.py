from senseshift import Usage, WordInContext
from senseshift.encoding.settings import Compute
from senseshift.senses.lexicon import Lexicon
from senseshift.senses.substitutes import Substituter, load_masked_model


def test_a_form_that_the_model_reads_as_another_word_is_no_substitute():
    sentences = ["We met in thé old café.", "They resume work.", "We resume it.", "I read a résumé there."]
    lexicon, model = Lexicon.of_sentences(sentences, "en"), WordInContext(weights="english-v2").model
    assert {"thé", "résumé"} <= set(lexicon.table["form"])
    substituter = Substituter(load_masked_model(model), model, lexicon, Compute())
    found = set(substituter.substitutes([Usage("We sat in this bar.", 15, 18)])["substitute"])
    assert {"café", "resume"} <= found
    assert not found & {"thé", "résumé"}


def test_the_candidates_are_tokenised_before_a_device_is_taken(monkeypatch):
    events, subwords = [], Substituter._subwords
    monkeypatch.setattr(
        Substituter, "_subwords", lambda *given: events.append("tokenise") or subwords(*given)
    )
    monkeypatch.setattr("senseshift.senses.substitutes.take_device", lambda _: events.append("take") or "cpu")
    model = WordInContext(weights="english-v2").model
    Substituter(load_masked_model(model), model, Lexicon.of_sentences(["We met in a bar."], "en"), Compute())
    assert events[0] == "tokenise" and events[-1] == "take"
