"""Moving boxes. Nothing here reports a contact."""
