"""Rebuild the ready-made zh_ncner from public data."""
