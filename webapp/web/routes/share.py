"""Sharing: the link to this step, its QR code, and a player for a course page."""

import ipaddress
import re
from dataclasses import replace
from typing import NamedTuple

import segno
from flask import Blueprint, current_app, render_template, request

from webapp.formats.drawing import shapes
from webapp.messages import InputError
from webapp.web.serving.runs import current_link

DENSE_QR = 500
"""Characters past which a QR code is hard to scan from across a room."""
_ADDRESS = re.compile(
    r"https?://(?P<host>\[[0-9a-f:.]+\]|[\w.-]+)(:\d+)?/[!$-;=@-~]{0,500}", re.ASCII
)

blueprint = Blueprint("share", __name__)


class QrCode(NamedTuple):
    size: int
    path: str


@blueprint.post("/share")
def dialog() -> str:
    """The page sends its own address, so no proxy has to be trusted or configured for this."""
    link, address = current_link(), request.form.get("address", "")
    parts = _ADDRESS.fullmatch(address)
    if not parts:
        raise InputError("The page's own address could not be understood.")
    local = _is_this_computer(parts["host"])
    networks = current_app.config["NETWORKS"] if local else {}
    if local and current_app.config["SHARE_ADDRESS"]:
        chosen = request.form.get("network", "")
        address = chosen if chosen in networks else current_app.config["SHARE_ADDRESS"]
        local = False
    if link.mode == "practice":
        link = replace(link, answers="", step=None)
    url = f"{address}?{link.query()}"
    fresh = replace(link, answers="", lesson="")
    return render_template(
        "dialogs/share.html",
        url=url,
        practising=link.mode == "practice",
        practice_url=f"{address}?{replace(fresh, mode='practice', step=None).query()}",
        embed_url=f"{address}?{replace(fresh, mode='embed', step=link.step or 0).query()}",
        local=local,
        address=address,
        networks=networks,
        qr=_qr_code(url),
        dense=len(url) > DENSE_QR,
    )


def _is_this_computer(host: str) -> bool:
    try:
        ip = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified


def _qr_code(url: str) -> QrCode | None:
    try:
        # Trying all eight masks on a large code would hold up a worker for little gain.
        matrix = segno.make_qr(url, error="L", mask=2 if len(url) > DENSE_QR else None).matrix
    except segno.DataOverflowError:
        return None
    return QrCode(len(matrix), shapes.boxes_path(shapes.runs(b"".join(matrix), len(matrix))))
