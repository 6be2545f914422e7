"""Sharing: the link to this step, its QR code, and a player for a course page."""

from dataclasses import replace

from flask import Blueprint, render_template

from webapp.formats.link import Link
from webapp.teaching.questions import ABOUT_RECURSION
from webapp.web.serving.runs import current_link
from webapp.web.views.sharing import public_place

blueprint = Blueprint("share", __name__)


@blueprint.post("/share")
def dialog() -> str:
    link, place = current_link(), public_place()
    if link.mode == "practice":
        link = replace(link, answers="", step=None)
    fresh = replace(link, answers="", lesson="", assignment="", name="", ask=())
    practice = Link.of(
        link.setup, coding=link.coding, code=link.code, mode="practice", ask=ABOUT_RECURSION
    )
    return render_template(
        "dialogs/share.html",
        place=place,
        url=f"{place.address}?{link.query()}",
        practising=link.mode == "practice",
        practice_url=f"{place.address}?{practice.query()}",
        embed_url=f"{place.address}?{replace(fresh, mode='embed', step=link.step or 0).query()}",
    )
