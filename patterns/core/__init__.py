"""The protocols, and what every pattern structure needs."""
