"""The web app, its access tokens and the MCP server."""

from typing import Annotated

from typer import Argument, Option

from rivalog import app
from rivalog.app.settings import load_settings
from rivalog.cli import options as opt
from rivalog.cli import output as out
from rivalog.cli.options import Store

commands = opt.Commands()
tokens = commands.subgroup("tokens", "Create, list or revoke access tokens.")
_RIGHTS = {True: "read-write", False: "read-only"}


@commands.add("serve", "serve --port 9000", "serve --host 0.0.0.0", json=False)
def serve(
    store: Store,
    host: Annotated[
        str,
        Option("--host", metavar="HOST", help="The address to listen on. Any but loopback needs a token."),
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65_535, help="0 takes a free one.")] = 8000,
) -> None:
    """Serve the web app, and the REST API under /api/v1."""
    from rivalog.web import server

    server.serve(store, load_settings(), host, port)


@commands.add("mcp", "mcp --read-only", json=False)
def mcp(
    store: Store, read_only: Annotated[bool, Option("--read-only", help="Offer no tool that writes.")] = False
) -> None:
    """Serve memory to an MCP client, on standard input and output."""
    from rivalog.mcp import server

    server.serve(store, load_settings(), read_only=read_only)


@tokens.add("tokens create sales", "tokens create dana --write")
def create(
    store: Store,
    name: Annotated[str, Argument(help="Whose it is, or what it is for.")],
    write: Annotated[bool, Option("--write/--read-only", help="Whether it may change anything.")] = False,
) -> None:
    """Make a token and show it, this once."""
    token, secret = app.access.create_token(store, name, can_write=write)
    out.show_done(token.model_dump() | {"token": secret}, secret)
    out.tell(
        f"Keep this {_RIGHTS[token.can_write]} token now: it cannot be shown again. "
        "The server asks everyone for a token from now on, on this machine too."
    )


@tokens.add("tokens list", name="list")
def list_tokens(store: Store) -> None:
    """List the tokens, without their secrets."""
    found = app.access.list_tokens(store)
    rows = (
        (t.id, t.name, _RIGHTS[t.can_write], t.created_at.date(), t.revoked_at and t.revoked_at.date())
        for t in found
    )
    hint = "No token exists, so the server is open to this machine alone. See `rivalog tokens create`."
    out.show_list(found, ["id", "name", "rights", "created", "revoked"], rows, hint, wrapping=(1,))


@tokens.add("tokens revoke sales", "tokens revoke 3f9c2a1b", json=False)
def revoke(
    store: Store, token: Annotated[str, Argument(help="Its name, its id or the token itself.")]
) -> None:
    """End a token at once, with every browser login made with it."""
    out.tell(f"Revoked {app.access.revoke_token(store, token).name}.")
    if not app.access.has_tokens(store):
        out.tell("That was the last. A running server lets nobody in until you make another or restart it.")
