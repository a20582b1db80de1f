"""Recording a game, and playing it back."""
