"""The noticers, which read a finished conversation and say which notes to write."""

from kith.models.noticer.endpoint import EndpointNoticer
from kith.models.noticer.interface import Noticer, NoticingFailed
from kith.models.noticer.local import LocalNoticer

__all__ = ["EndpointNoticer", "LocalNoticer", "Noticer", "NoticingFailed"]
