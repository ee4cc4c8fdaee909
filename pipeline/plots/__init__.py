"""Drawing the paper's figures from artifacts."""
