"""Count, fit and measure what `ncner correct` runs on."""
