"""Lets the computer that runs a party see its addresses, and choose the one for phones."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pibuzz.core.text import Refused
from pibuzz.web.hub import Hub
from pibuzz.web.link import Link


def address_routes(link: Link, hub: Hub) -> list[Route]:
    # Not a coroutine, so Starlette runs it on a thread: Windows is slow to list its adapters.
    def addresses(request: Request) -> Response:
        if not link.has_the_buttons(request.scope["client"][0]):
            refusal = hub.words.tr("Only the computer that runs the party may do this.")
            return JSONResponse({"error": refusal}, 403)
        if request.method == "PUT":
            try:
                link.addresses.choose(request.path_params["address"])
            except Refused as cause:
                return JSONResponse({"error": cause.told(hub.words)}, 400)
        candidates = link.addresses.candidates().items()
        return JSONResponse([{"address": each, "adapter": name} for each, name in candidates])

    return [
        Route("/api/addresses", addresses),
        Route("/api/addresses/{address}", addresses, methods=["PUT"]),
    ]
