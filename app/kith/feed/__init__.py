"""The change feed, as subscribers follow it."""
