"""From pair scores to senses and measures of change."""
