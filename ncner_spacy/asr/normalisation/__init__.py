"""From a transcript's text to the words that are scored."""
