"""Lists of posts (feeds, blog indexes, changelogs), and how their new entries become documents."""
