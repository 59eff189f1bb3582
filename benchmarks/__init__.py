"""Each feature, timed beside what a GM could use instead. Run `python -m benchmarks --help`."""
