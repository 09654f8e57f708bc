"""Measures the pads for whoever is aiming the camera."""
