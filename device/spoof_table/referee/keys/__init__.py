"""What the keys at a seat mean."""
