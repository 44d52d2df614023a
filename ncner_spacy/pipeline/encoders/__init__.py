"""The layers that can fill the encoder slot, and the routes that run them."""
