"""The `arcani` command: parse, call, show. Its flags are public; its Python is not."""
