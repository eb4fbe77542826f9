"""The worker: it runs what is due, and sends what is waiting."""
