"""From a claim to its verdict. Not named `check`, which is the public function."""
