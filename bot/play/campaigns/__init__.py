"""Use cases of ladders and campaigns."""

from bot.play.campaigns.privacy import export_person, forget_person

__all__ = ["export_person", "forget_person"]
