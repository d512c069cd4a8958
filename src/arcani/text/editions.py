"""What sets each edition of Intrigue apart, for the forms that offer a choice of them."""

EDITION_SUMMARIES = {
    3: "fewer rules, and a closer game",
    2: "deals, deceit and stewards",
    1: "the plain game",
}
"""The newest comes first."""
