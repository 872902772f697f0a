"""Training data, the training loop, and the two kinds of model that it trains."""
