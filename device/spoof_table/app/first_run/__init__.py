"""The first run, which leads through the way to play, the camera, the pads, aiming and joining."""
