"""Prizes, divisions and payouts as people read them."""
