"""What is found by pattern, in plain text: identifiers, dates, amounts, addresses, sentences."""
