"""Check addresses and send notices through Apprise. An address holds secrets, so none is shown."""

import json
import logging
import re
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from threading import Thread
from types import ModuleType
from typing import Any
from urllib.parse import unquote

from arcani.errors import Failure, Refused
from arcani.names import is_control
from arcani.referee.campaigns.notices.outbox import Notice
from arcani.store import engines

_LONGEST_ADDRESS = 2_000
_LONGEST_COMPLAINT = 300
_NTFY_BYTES = 3_800  # its limit is 4,096, and Apprise may add to the text
_SCHEME = re.compile(r"[A-Za-z0-9+]{1,20}://")
_ANOTHER_ADDRESS = re.compile(rf"[,;|]{_SCHEME.pattern}")
_TEMPLATE = re.compile(r"[?&;]\s*template\s*=", re.IGNORECASE)
# What begins a mention, a channel command or a disguised link in a chat.
_CHAT_MARKUP = re.compile(r"[@<]|\](?=\()")
_NO_ANSWER = "No answer came in time."
_NOT_INSTALLED = (
    "This copy of Arcani cannot send notices, because it lacks Apprise. "
    "Install Arcani on a computer as its README says, and run the campaign there."
)


def why_unavailable() -> str | None:
    """Return a message if Apprise is not installed, and otherwise None."""
    try:
        _apprise()
    except Failure as failure:
        return str(failure)
    return None


def check_address(text: str) -> str:
    """Return the address if notices can be sent to it, or refuse it without quoting it."""
    address = text.strip()
    if len(address) > _LONGEST_ADDRESS or any(c.isspace() or is_control(c) for c in address):
        raise Refused(f"Give one address, with no space and up to {_LONGEST_ADDRESS:,} characters.")
    if _TEMPLATE.search(unquote(address)):
        raise Refused("An address may not name a template, which would send a file of the server.")
    if fault := _fault_in(address):
        raise Refused(fault)
    return address


def why_held(address: str) -> str | None:
    """Return a message for the host if a stored address can no longer be used, or else None."""
    if why_unavailable() or not (fault := _fault_in(address)):
        return None
    return f"{fault} Its notices wait for the new address: add that, and then remove this one."


def service_of(address: str) -> str:
    """Return an address's scheme, such as `discord`, which is the only part that is ever shown."""
    return address.partition("://")[0].lower()


def send(address: str, notice: Notice, seconds: float = 15) -> str | None:
    """Send a notice, and return what went wrong or None. Show it to the host, but never log it."""
    if trouble := why_unavailable() or why_held(address):
        return trouble
    outcome: list[str | None] = [_NO_ANSWER]
    # Apprise's own time limit leaves behind a thread that keeps the process from ending.
    sender = Thread(target=lambda: outcome.append(_send_now(address, notice)), daemon=True)
    sender.start()
    sender.join(seconds)
    return outcome[-1]


def forget(address: str) -> None:
    """Delete any login that Apprise has saved for this address."""
    if not why_unavailable() and (service := _service(address)) is not None:
        service.store.delete(all=True)


@lru_cache(maxsize=1024)
def _fault_in(address: str) -> str | None:
    """Return why an address cannot be used, or None. It must name exactly one recipient."""
    if _ANOTHER_ADDRESS.search(address):
        return "That is several addresses in one. Add each by itself."
    if (service := _service(address)) is None:
        return (
            "Apprise cannot use that address. It takes such addresses as "
            "discord://WEBHOOK_ID/WEBHOOK_TOKEN, tgram://BOT_TOKEN/CHAT_ID and ntfys://HOST/TOPIC."
        )
    # Apprise says only whether all of them got it. Its length counts a batch of them as one.
    targets = getattr(service, "targets", None)
    several = len(service) > 1 or (isinstance(targets, list) and len(targets) > 1)
    if several or getattr(service, "cc", None) or getattr(service, "bcc", None):
        return (
            "That address has several recipients, so one who cannot be reached would make the "
            "others get a notice again and again. Add an address for each."
        )
    if _is_service(service, "Telegram") and not service.targets:
        return (
            "A Telegram address with no chat id goes to whoever last wrote to the bot. "
            "Give it as tgram://BOT_TOKEN/CHAT_ID."
        )
    if (
        _is_service(service, "Matrix")
        and service.mode == "off"
        and not (service.rooms or service.users)
    ):
        return (
            "A Matrix address with no room goes to every room that the account is in. "
            "Give it as matrixs://USER:PASSWORD@HOST/#ROOM."
        )
    return None


def _send_now(address: str, notice: Notice) -> str | None:
    """Send a notice with no time limit, and return what went wrong or None."""
    service = _service(address)
    title, body = (_CHAT_MARKUP.sub("\\g<0>\u200b", text) for text in notice)
    if _is_service(service, "Ntfy"):
        service.body_maxlen, service.overflow_amalgamate_title = _ntfy_characters(body), False
    client = _apprise().Apprise(service, asset=service.asset)
    with client.notify(body, title, body_format="text") as result:
        if result:
            return None
        said = [entry.message for entry in result.logs()]
    if any("error=401" in line for line in said):  # Apprise would keep a login that has ended
        service.store.delete(all=True)
    return _redact(said[-1] if said else _NO_ANSWER, address)


def _service(address: str) -> Any:
    """Return Apprise's sender for an address, or None. It saves logins, as Matrix allows few."""
    if not _SCHEME.match(address):
        return None
    apprise, logins = _apprise(), engines.data_folder() / "logins"
    with suppress(OSError):  # Apprise then logs in each time
        logins.mkdir(0o700, parents=True, exist_ok=True)
    asset = apprise.AppriseAsset(
        app_id="Arcani",
        interpret_emojis=False,
        storage_path=str(logins),
        storage_mode="flush",
        service_timeout=0,
    )
    # A gazette may be longer than a service allows, which would then refuse it for ever.
    split = "" if "overflow=" in address else ("&" if "?" in address else "?") + "overflow=split"
    return apprise.Apprise.instantiate(address + split, asset=asset)


def _is_service(service: object, name: str) -> bool:
    """Whether a sender is of the named service. It goes by class, as one has many schemes."""
    return type(service).__name__ == f"Notify{name}"


def _ntfy_characters(body: str) -> int:
    """Return how many characters surely fit in one ntfy message, whose limit is in bytes."""
    widest_first = sorted((len(json.dumps(c)) - 2 for c in body), reverse=True)  # as they are sent
    return sum(size <= _NTFY_BYTES for size in accumulate(widest_first)) or _NTFY_BYTES


def _redact(text: str, address: str) -> str:
    """Shorten a service's error message, and blank any long word of the address that it quotes."""
    words = re.findall(r"[\w-]{6,}", unquote(address.partition("://")[2]))
    for word in sorted(words, key=len, reverse=True):
        text = text.replace(word, "…")
    return "".join(c for c in " ".join(text.split())[:_LONGEST_COMPLAINT] if not is_control(c))


def _apprise() -> ModuleType:
    """Import Apprise with its logging silenced, or raise `Failure` if it is not installed."""
    try:
        import apprise
    except ImportError:
        raise Failure(_NOT_INSTALLED) from None
    for name in ("apprise", "urllib3"):  # both quote addresses
        logging.getLogger(name).propagate = False
    return apprise
