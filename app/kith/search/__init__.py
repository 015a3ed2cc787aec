"""Hybrid search over passages, for every kind of memory: vectors and BM25 find candidates for one ranking."""
