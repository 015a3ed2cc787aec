"""Normalising words, phone numbers and email addresses."""
