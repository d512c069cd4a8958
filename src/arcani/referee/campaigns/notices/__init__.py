"""Notices by chat, mail or push: queued in the transaction that causes them, and sent later."""
