"""Tables that people type or open."""
