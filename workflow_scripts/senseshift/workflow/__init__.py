"""What the Snakefile needs: paths, stage settings, checks and hooks."""
