"""One order with no campaign around it: its odds, and its roll."""
