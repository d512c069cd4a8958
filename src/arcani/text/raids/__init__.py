"""The words of a raid: sites, events, each side's view, the replay and the best play."""
