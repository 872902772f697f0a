# A killed run picks up where it stopped, with no flags: stages write their files whole or not at all,
# and the Snakefile holds a lock of its own that ends with the process.
rerun-incomplete: true
nolock: true
# Snakemake's own default. A user's profile may name only mtime, which would hide every change of config or corpus.
rerun-triggers: [mtime, params, input, software-env, code]
