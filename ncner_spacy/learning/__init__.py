"""Augmentation, targets, distillation and the optimiser."""
