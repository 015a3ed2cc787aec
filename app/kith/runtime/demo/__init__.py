"""Larkspur Cycles, an invented bike shop, stored through the same services that agents use."""

from kith.runtime.demo.filling import Demo, fill_demo

__all__ = ["Demo", "fill_demo"]
