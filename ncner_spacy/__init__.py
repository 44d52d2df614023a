"""Chinese NER for spaCy, with an invariance test and ASR evaluation."""
