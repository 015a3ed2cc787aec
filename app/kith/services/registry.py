"""Every service, as the interfaces see them."""

from dataclasses import dataclass

from kith.domain.limits import Limits
from kith.services.coordination import Coordination
from kith.services.entities import Entities
from kith.services.entries import Entries
from kith.services.health import Health
from kith.services.identity import Identity
from kith.services.keys import Keys
from kith.services.memorizing import Memorizing
from kith.services.organizations import Organizations
from kith.services.pages import Pages
from kith.services.search import Search
from kith.services.statuses import Statuses


@dataclass(frozen=True)
class Services:
    limits: Limits
    health: Health
    keys: Keys
    organizations: Organizations
    entities: Entities
    entries: Entries
    memorizing: Memorizing
    statuses: Statuses
    search: Search
    identity: Identity
    coordination: Coordination
    pages: Pages
