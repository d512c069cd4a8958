"""The mishaps of `benchmarks.faults`. The tests run each of them in small."""
