"""Many leagues on one server: strangers' sign-ups and their limits, and deleting a league."""
