from bot.answers.plan.report import answer

__all__ = ["answer"]
