"""A campaign's record: what each act leads to, the export, and the proof."""
