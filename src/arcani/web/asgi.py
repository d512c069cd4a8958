"""Running a request so that middleware can look at the answer before it is sent."""

from starlette.types import ASGIApp, Message, Receive, Scope


async def buffered(app: ASGIApp, scope: Scope, receive: Receive) -> list[Message]:
    """Run a request, and return its answer's messages without sending them."""
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    await app(scope, receive, keep)
    return messages
