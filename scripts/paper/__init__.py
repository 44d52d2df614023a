"""The NC paper's tables: ablations and baselines on one budget."""
