"""The noticers, which read a finished conversation and say which notes to write."""

from kith.ml.noticer.candidates import requested
from kith.ml.noticer.endpoint import EndpointNoticer
from kith.ml.noticer.interface import Noticer, NoticingFailed
from kith.ml.noticer.local import LocalNoticer

__all__ = ["EndpointNoticer", "LocalNoticer", "Noticer", "NoticingFailed", "requested"]
