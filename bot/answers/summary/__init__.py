from bot.answers.summary.report import answer

__all__ = ["answer"]
