"""From raw corpora to sampled usages."""
