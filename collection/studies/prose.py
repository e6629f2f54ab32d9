"""A researcher's texts, from Markdown to HTML."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# With `html` off, tags are escaped and script links refused. Images could not pass the CSP.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@lru_cache(maxsize=256)
def rendered(text: str) -> SafeString:
    """Links open in a new tab, so that following one does not leave the study."""
    html = _MARKDOWN.render(text)
    return SafeString(html.replace("<a href=", '<a target="_blank" rel="noopener" href='))
