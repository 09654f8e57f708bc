"""Stand-ins for people, phones and hardware, which the tests and the benchmarks share."""
