"""The one place where campaigns meet rosters and raids."""
