"""The spaCy face of the model. This file stays empty of imports: every Language loads it."""
