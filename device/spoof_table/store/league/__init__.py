"""What is worked out from stored games, and the landlord's changes to them."""
