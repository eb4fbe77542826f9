"""Plans from a pricing page's HTML, by rules that know no particular site."""
