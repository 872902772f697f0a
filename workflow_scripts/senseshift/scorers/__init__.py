"""Word-in-Context scorers. Nothing here imports spaCy or Snakemake."""
