"""Measure the rules and the settings of zh_ncner_full."""
