"""Whole organizations: export, import, upgrades and `kith check`."""
