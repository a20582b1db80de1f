"""Places, the leaps between them, and the controls for each."""
