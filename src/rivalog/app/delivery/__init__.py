"""Sending briefings and alerts through Apprise, and the Atom feed. `__init__.pyi` lists the functions."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
