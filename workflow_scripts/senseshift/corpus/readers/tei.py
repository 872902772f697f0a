"""TEI XML: the running text of the body. A file is a document, as is each text of a teiCorpus."""

import re
from collections.abc import Iterator

from lxml import etree
from xopen import xopen

from senseshift.corpus.readers.document import Block, Document
from senseshift.corpus.settings import Source
from senseshift.corpus.sources import CorpusFile
from senseshift.errors import SenseshiftError
from senseshift.text.paragraphs import paragraphs

_LEFT_OUT = {
    *("note", "stage", "speaker", "kinesic", "vocal", "incident", "desc"),
    *("fw", "figure", "gap", "del", "formula", "rdg"),
}
_EDITORIAL = {"reg", "corr", "expan"}  # in a <choice>, the source's own reading is the other one
_BLOCKS = {"p", "ab", "u", "sp", "lg", "div", "head", "item", "cell", "opener", "closer", "trailer"}
_SPACED = {"l", "s", "seg", "lb", "pb", "cb"}
_JOIN = "\x00"  # XML cannot hold it


def read_tei(file: CorpusFile, source: Source) -> Iterator[Document]:
    found = False
    texts = 0
    with xopen(file.path, "rb", threads=0) as handle:
        if not handle.peek(1):  # type: ignore[attr-defined]
            return
        events = etree.iterparse(
            handle, tag="{*}body", resolve_entities="internal", no_network=True, load_dtd=False
        )
        try:
            for _, body in events:
                found = True
                ancestors = [etree.QName(parent).localname for parent in body.iterancestors()]
                if "body" in ancestors:  # a floating text is read with the body around it
                    continue
                texts += 1
                name = f"{file.name}:{texts}" if "teiCorpus" in ancestors else file.name
                text = re.sub(rf"-?\s*{_JOIN}\s*", "", "".join(_pieces(body)))
                body.clear()
                yield Document(name, map(Block, paragraphs([text], "space")))
        except etree.XMLSyntaxError as error:
            raise SenseshiftError(
                f"{file.path}, line {error.lineno}: cannot read this XML ({error.msg})"
            ) from error
    if not found:
        raise SenseshiftError(f"{file.path} has no TEI <body>; leave it out with a glob")


def _pieces(element: etree._Element) -> Iterator[str]:
    if not isinstance(element.tag, str):  # a comment or processing instruction
        return
    tag, parent = etree.QName(element).localname, etree.QName(element.getparent()).localname
    if tag in _LEFT_OUT or (tag in _EDITORIAL and parent == "choice"):
        yield " " if tag in ("stage", "kinesic", "vocal", "incident", "gap") else ""
        return
    if tag in _BLOCKS or (tag, parent) == ("seg", "u"):
        edge = "\n\n"
    elif element.get("break") == "no":
        edge = _JOIN
    else:
        edge = "\n" if tag == "lb" else " " if tag in _SPACED - {"seg"} else ""
    yield edge + _flat(element.text)
    for child in element:
        yield from _pieces(child)
        yield _flat(child.tail)
    yield "" if tag == "lb" else edge


def _flat(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")
