"""What each page to read shows. None reads more in an old campaign, unless asked to go deep."""
