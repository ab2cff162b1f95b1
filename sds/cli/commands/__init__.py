"""One module a subcommand, each with a Typer `app` named after the module."""
