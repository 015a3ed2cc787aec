"""What both the tests and the benchmarks use. It imports from neither."""
