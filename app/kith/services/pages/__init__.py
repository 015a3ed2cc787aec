"""Pages: markdown under a key, in a folder that agents share."""

from kith.services.core import Core
from kith.services.pages.reading import PageReading
from kith.services.pages.searching import PageSearch
from kith.services.pages.toolkit import Toolkit
from kith.services.pages.writing import PageWriting


class Pages:
    def __init__(self, core: Core) -> None:
        self.writing = PageWriting(core)
        self.reading = PageReading(core)
        self.search = PageSearch(core)
        self.toolkit = Toolkit(self.writing, self.reading, self.search)
