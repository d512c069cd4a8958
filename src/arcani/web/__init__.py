"""The web app: parse, call, show. Its routes are public; its Python is not."""
