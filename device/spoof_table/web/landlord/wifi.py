"""The landlord's choice of network. The phone may lose the page, so it is told what to do next."""

from flask import Blueprint, render_template, request

from spoof_table.drivers.wifi.chooser import TRIAL_MINUTES
from spoof_table.web.site import be_sure, site

pages = Blueprint("wifi", __name__, url_prefix="/landlord/wifi")


@pages.post("/join")
def join() -> str:
    name = request.form.get("other", "").strip() or request.form.get("network", "")
    site().api.join_wifi(name, request.form.get("password", ""))
    return render_template("landlord/wifi_changing.html", network=name, minutes=TRIAL_MINUTES)


@pages.post("/hotspot")
def hotspot() -> str:
    site().api.choose_hotspot(request.form.get("when") == "always")
    return render_template("landlord/wifi_changing.html")


@pages.post("/password")
def password() -> str:
    be_sure()
    site().api.change_hotspot_password()
    return render_template("landlord/wifi_changing.html", new_password=True)
