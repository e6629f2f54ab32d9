"""Finds WordNet, which no Python package carries."""

import io
import sys
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

MISSING = (
    "METEOR needs WordNet, which is not installed. Run `make install`, "
    "`python -m nltk.downloader wordnet` or `apt install wordnet-base` on the server."
)
# Where `make install` puts Debian's files, and where Debian does.
FOLDERS = (Path(sys.prefix) / "share" / "wordnet", Path("/usr/share/wordnet"))
_LEXICOGRAPHERS_FILES = 45


@cache
def wordnet() -> Any:
    """nltk's reader on the first copy that is found, or None."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Synonyms(WordNetCorpusReader):  # type: ignore[misc]
        """Debian's copy lacks the names of categories and the sense index. Synonyms use neither."""

        def open(self, file: str) -> Any:
            if file == "lexnames":
                return io.StringIO("".join(f"{n} {n} 0\n" for n in range(_LEXICOGRAPHERS_FILES)))
            return super().open(file)

        def map_wn(self, version: str = "") -> None:
            return None

    root = next((str(folder) for folder in FOLDERS if (folder / "data.noun").is_file()), None)
    if root:
        # nltk reads only from the folders that are listed there.
        nltk.data.path.append(root)
    else:
        for name in ("corpora/wordnet.zip/wordnet/", "corpora/wordnet"):
            with suppress(LookupError):
                root = nltk.data.find(name)
    if root is None:
        return None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return Synonyms(root, None)
