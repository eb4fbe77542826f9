"""Text, dates and links out of HTML."""
