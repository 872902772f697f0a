"""One module a subcommand of `senseshift`."""
