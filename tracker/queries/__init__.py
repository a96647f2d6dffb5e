"""Questions about a campaign. Each takes a `View` and gives the value that `--json` prints."""
