"""Precision, recall, errors and calibration against annotated texts."""
