"""Subscriptions: their delivery, and its two transports."""
