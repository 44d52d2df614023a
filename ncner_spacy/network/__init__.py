"""The NC model in PyTorch alone. Shapes are given as (batch, units, width) and the like."""
