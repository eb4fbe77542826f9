"""Plain text and days out of HTML."""
