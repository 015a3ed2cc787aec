"""Pages: markdown under a key, in a folder that agents share."""

from kith.services.core import Core


class Pages:
    def __init__(self, core: Core) -> None: ...
