"""`arcani campaign`: run a campaign of Intrigue."""

PANELS = {
    "founding": "Campaigns",
    "playing": "Each turn",
    "handing_out": "Handing out",
    "letters": "Letters",
    "club": "Club night",
    "unattended": "Running by itself",
    "desk": "The referee's desk",
    "editing": "The referee's desk",
    "umpiring": "The referee's desk",
    "proving": "Proof",
}
