"""A local mock of the services that `ground` uses: an embeddings endpoint and Semantic Scholar."""

import json
import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from harness.loopback import Loopback, Raw

DIMENSIONS = 256
PAGE_SIZE = 2

Paper = Mapping[str, Any]


def bag_of_words(text: str) -> list[float]:
    """A mock embedding: the more words two texts share, the higher their cosine."""
    vector = [0.001] * DIMENSIONS
    for word in re.findall(r"[a-z]{3,}", text.lower()):
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    return vector


class Literature(Loopback):
    """Serves `papers` by id. Each has a `title`, and may have other fields.

    `embedded` records the texts that were embedded, and `asked` the Semantic Scholar requests.
    """

    def __init__(self, papers: Mapping[str, Paper]) -> None:
        super().__init__()
        self.papers = papers
        self.embedded: list[str] = []
        self.asked: list[str] = []
        self.environment = {
            "INTERESTING_EMBEDDINGS_URL": f"{self.origin}/v1",
            "INTERESTING_EMBEDDINGS_MODEL": "words",
            "INTERESTING_SCHOLAR_URL": f"{self.origin}/graph/v1",
        }

    def respond(self, target: str, headers: dict[str, str], body: Any) -> Raw:
        reply = self._answer(target, body)
        return Raw(200 if reply else 404, body=json.dumps(reply or {"error": "Paper not found"}))

    def _paper_json(self, key: str, fields: list[str]) -> Paper | None:
        if key not in self.papers:
            return None
        paper = self.papers[key]
        row = {"paperId": key} | {field: paper.get(field) for field in fields}
        if row.pop("references.paperId", True) is None:
            row["references"] = [{"paperId": cited} for cited in paper.get("references", [])]
        return row

    def _answer(self, target: str, body: Any) -> Any:
        url = urlsplit(target)
        if url.path == "/v1/embeddings":
            self.embedded += body["input"]
            return {"data": [{"embedding": bag_of_words(text)} for text in body["input"]]}
        self.asked.append(target)
        key, query = unquote(url.path).removeprefix("/graph/v1/paper/"), parse_qs(url.query)
        fields = query["fields"][0].split(",")
        if key == "batch":
            return [self._paper_json(one, fields) for one in body["ids"]]
        if not key.endswith("/references"):
            return self._paper_json(key, fields)
        cited = self.papers[key.removesuffix("/references")]["references"]
        start = int(query["offset"][0])
        data = [
            {"citedPaper": self._paper_json(one, fields)}
            for one in cited[start : start + PAGE_SIZE]
        ]
        more = {"next": start + PAGE_SIZE} if start + PAGE_SIZE < len(cited) else {}
        return {"offset": start, "data": data} | more
