"""Scripts: bots that push one idea as far as it goes, to find what breaks a set of rules."""
