"""Pages: markdown under a key, in a folder that agents share."""

from kith.pages.service.reading import PageReading
from kith.pages.service.searching import PageSearch
from kith.pages.service.toolkit import Toolkit
from kith.pages.service.writing import PageWriting
from kith.search.service.backend import SearchBackend


class Pages:
    def __init__(self, backend: SearchBackend) -> None:
        self.writing = PageWriting(backend)
        self.reading = PageReading(backend)
        self.search = PageSearch(backend)
        self.toolkit = Toolkit(self.writing, self.reading, self.search)
