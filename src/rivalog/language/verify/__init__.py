"""The check between a model and everything that is kept.

Code checks quotes, names, figures and dates. Whether a passage supports a statement is decided by entailment.
"""


class Rejected(Exception):
    """The evidence does not support a proposal. The message is the reason, in words a model can act on."""


class Unused(Rejected):
    """It may be true, but it would repeat something, or there is no room. It is not sent back."""
