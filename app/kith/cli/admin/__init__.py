"""The commands of whoever runs Kith. They open the store themselves, and need no key."""
