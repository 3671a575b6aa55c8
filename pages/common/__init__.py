"""What pages share: the visitor's session, and the controls and results that follow from it."""

from pages.common.visitor import remember, session

__all__ = ["remember", "session"]
