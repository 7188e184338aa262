from bot.answers.whatif.report import answer

__all__ = ["answer"]
