"""What spaCy offers for a language, found out without the seconds that importing it takes."""

import importlib.metadata
import importlib.util
import json
import sys
from pathlib import Path
from typing import Any

from senseshift.corpus.settings import UNTAGGED
from senseshift.corpus.spacy_import import import_spacy
from senseshift.errors import SenseshiftError

CAPITALISES_NOUNS = ("de", "lb")


def spacy_code(language: str) -> str:
    return {"no": "nb", "nn": "nb"}.get(language, language)


def _package_folder(name: str) -> Path | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def lookups_files(language: str, name: str) -> list[Path]:
    data = (_package_folder("spacy_lookups_data") or Path()) / "data"
    return sorted(data.glob(f"{spacy_code(language)}_{name}.json*"))


def lemma_tables(language: str) -> list[Path]:
    """The form-to-lemma tables. Polish and Irish have only one for each part of speech."""
    return lookups_files(language, "lemma_lookup") or lookups_files(language, "lemma_lookup_*")


def has_rules(language: str) -> bool:
    """Whether spaCy has a tokenizer and stop list for the language."""
    return ((_package_folder("spacy") or Path()) / "lang" / spacy_code(language)).is_dir()


def language_defaults(language: str) -> Any:
    """spaCy's stop list and word tests. This imports spaCy, but needs no tokeniser for the language."""
    return import_spacy().util.get_lang_class(spacy_code(language) if has_rules(language) else "xx").Defaults


def is_installed(model: str) -> bool:
    return model in UNTAGGED or _meta_file(model).is_file()


def needs_torch(model: str) -> bool:
    """Whether a pipeline may be built on torch: spaCy's own parts never are."""
    if model in UNTAGGED or not is_installed(model):
        return False
    meta = json.loads(_meta_file(model).read_bytes())
    return bool(meta.get("requirements")) or "transformer" in " ".join(meta.get("components", []))


def own_pipeline_files(model: str) -> list[Path]:
    """Of a pipeline in a folder, which keeps its version however often it is trained."""
    if model in UNTAGGED or _meta_file(model).parent != Path(model):
        return []
    return sorted(path for path in Path(model).rglob("[!.]*") if path.is_file())


def _meta_file(model: str) -> Path:
    return (_package_folder(model) or Path(model)) / "meta.json"


def lemmatiser_version(model: str, language: str) -> str:
    """Check that the lemmatiser is installed and fits the language, and say which it is."""
    spacy = f"spaCy {importlib.metadata.version('spacy')}"
    if model == "lookup" and not lemma_tables(language):
        raise SenseshiftError(
            f"`lemmatise.model`: `lookup` has no table for language {language!r}. "
            "Name a spaCy pipeline, or `none` to take word forms as they are."
        )
    if model in UNTAGGED:
        return f"{spacy}, spacy-lookups-data {importlib.metadata.version('spacy-lookups-data')}"
    if not is_installed(model):
        raise SenseshiftError(
            f"`lemmatise.model`: the spaCy pipeline {model} is not installed. "
            f"Install it with: {sys.executable} -m spacy download {model}"
        )
    meta = json.loads(_meta_file(model).read_bytes())
    if meta["lang"] not in (spacy_code(language), "xx"):
        raise SenseshiftError(
            f"`lemmatise.model`: {model} is for {meta['lang']!r}, but `language` is {language!r}"
        )
    return f"{spacy}, {meta['lang']}_{meta['name']} {meta['version']}"
