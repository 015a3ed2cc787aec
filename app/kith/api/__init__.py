"""The interfaces served over HTTP. They hold no logic."""
