"""What the audit finds in the log: facts that a player might ask about, and who gained by each."""
