"""Questions that take more than one press, and who may answer them."""
