"""Hearts, by the rules of Royal Dealer."""
