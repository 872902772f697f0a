# A killed run picks up where it stopped, with no flags: stages write their files whole or not at all,
# and the Snakefile holds a lock of its own that ends with the process.
rerun-incomplete: true
nolock: true
