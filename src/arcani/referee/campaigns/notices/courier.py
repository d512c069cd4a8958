"""Apprise, which knows the chat, mail and push services. Addresses hold passwords and tokens."""

import logging
import re
from types import ModuleType
from urllib.parse import unquote

from arcani.errors import Failure, Refused
from arcani.names import is_control
from arcani.referee.campaigns.notices.outbox import Notice

_PATIENCE_SECONDS = 15
_LONGEST_ADDRESS = 2_000
_LONGEST_COMPLAINT = 300
_SCHEME = re.compile(r"[A-Za-z0-9+]{1,20}://")
_TEMPLATE = re.compile(r"[?&;]\s*template\s*=", re.IGNORECASE)
# What begins a mention, a channel command or a disguised link in a chat.
_LIVE = re.compile(r"[@<]|\](?=\()")


def missing() -> str | None:
    """What to do if notices cannot be sent from here."""
    try:
        _apprise()
    except Failure as failure:
        return str(failure)
    return None


def check_address(text: str) -> str:
    """No refusal repeats the address."""
    address = text.strip()
    if len(address) > _LONGEST_ADDRESS or any(c.isspace() or is_control(c) for c in address):
        raise Refused(f"Give one address, with no space and up to {_LONGEST_ADDRESS:,} characters.")
    if _TEMPLATE.search(unquote(address)):
        raise Refused("An address may not name a template, which would send a file of the server.")
    if not (_SCHEME.match(address) and _apprise().Apprise.instantiate(address)):
        raise Refused(
            "Apprise cannot use that address. It takes such addresses as "
            "discord://WEBHOOK_ID/WEBHOOK_TOKEN, tgram://BOT_TOKEN/CHAT_ID and ntfys://HOST/TOPIC."
        )
    return address


def service_of(address: str) -> str:
    """All of an address that is ever shown again."""
    return address.partition("://")[0].lower()


def send(address: str, notice: Notice) -> str | None:
    """What went wrong, if anything. It is for the host, and not for a log."""
    try:
        apprise = _apprise()
    except Failure as failure:
        return str(failure)
    # A gazette may be longer than a service allows, which would then refuse it for ever.
    split = "" if "overflow=" in address else ("&" if "?" in address else "?") + "overflow=split"
    courier = apprise.Apprise(asset=apprise.AppriseAsset(app_id="Arcani", interpret_emojis=False))
    if not courier.add(apprise.Apprise.instantiate(address + split, asset=courier.asset) or []):
        return "Apprise can no longer use this address."
    title, body = (_LIVE.sub("\\g<0>\u200b", text) for text in notice)
    with courier.notify(body, title, body_format="text", timeout=_PATIENCE_SECONDS) as result:
        said = [entry.message for entry in result.logs()]
        return (
            None if result else _discreet(said[-1] if said else "No answer came in time.", address)
        )


def _discreet(text: str, address: str) -> str:
    """A complaint without any long word of the address, which it may quote."""
    words = re.findall(r"[\w-]{6,}", unquote(address.partition("://")[2]))
    for word in sorted(words, key=len, reverse=True):
        text = text.replace(word, "…")
    return "".join(c for c in " ".join(text.split())[:_LONGEST_COMPLAINT] if not is_control(c))


def _apprise() -> ModuleType:
    try:
        import apprise
    except ImportError:
        raise Failure("Notices need Arcani's notices extra; see docs/unattended.md.") from None
    for name in ("apprise", "urllib3"):  # both quote addresses
        logging.getLogger(name).propagate = False
    return apprise
