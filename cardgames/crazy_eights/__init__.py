"""Crazy Eights, by the rules of Royal Dealer."""
