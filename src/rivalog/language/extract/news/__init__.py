"""Other people's news (a headline, an article, a pasted note), read into events."""
