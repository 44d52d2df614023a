"""Speed and memory beside the peers, on the same text and threads, in one run."""
