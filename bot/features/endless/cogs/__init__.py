"""/endless, its buttons, and the jobs of chains."""
