"""The hardware. Drivers post what they notice to one queue, and decide nothing."""
