"""The first run, which leads through the camera, the seats, the pads, aiming and joining."""
