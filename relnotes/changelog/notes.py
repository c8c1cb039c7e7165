"""What a changelog says about one release, before it is fitted to the file."""

from typing import NamedTuple
from urllib.parse import quote

from relnotes.changelog.headings import UNRELEASED, compared_from
from relnotes.model.versions import Tag

_PAGES_OF_A_TAG = ("/releases/tag/", "/tree/")


class Notes(NamedTuple):
    tag: Tag | None
    """None for what is unreleased."""
    body: str
    """Markdown, without the heading."""
    date: str | None = None
    previous: str | None = None
    repository_url: str | None = None

    @property
    def name(self) -> str:
        return self.tag.name if self.tag else UNRELEASED

    @property
    def url(self) -> str | None:
        """The comparison with the previous release, or for a first one its own page."""
        if not self.repository_url:
            return None
        end = quote(self.tag.name) if self.tag else "HEAD"
        if self.previous:
            return f"{self.repository_url}/compare/{quote(self.previous)}...{end}"
        return f"{self.repository_url}/{'releases/tag' if self.tag else 'commits'}/{end}"

    def url_like(self, example: str) -> str | None:
        """A file that links its versions to their pages, not to comparisons, goes on doing so."""
        page = next((page for page in _PAGES_OF_A_TAG if page in example), None)
        if page and self.tag and self.repository_url:
            return f"{self.repository_url}{page}{quote(self.tag.name)}"
        return self.url

    def compared_from_previous(self, text: str) -> str:
        """Move the start of Unreleased's link, in a heading or a definition."""
        if not self.previous:
            return text
        moved = compared_from(text, quote(self.previous))
        return moved.replace(f"{self.repository_url}/commits/HEAD", self.url) if self.url else moved
