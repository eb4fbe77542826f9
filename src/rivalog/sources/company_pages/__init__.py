"""The pages of a site that say what is so, where a post says what is new."""
