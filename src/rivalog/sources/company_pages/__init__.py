"""The pages of a company's site that describe it: home, customers, security, about and the like."""
