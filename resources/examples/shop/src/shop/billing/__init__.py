"""What they owe."""
