"""Search services find addresses. Evidence comes from the articles themselves."""
