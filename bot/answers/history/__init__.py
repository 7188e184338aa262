from bot.answers.history.report import answer

__all__ = ["answer"]
