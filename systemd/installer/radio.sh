# shellcheck shell=bash
# What the table's hotspot changes about the Wi-Fi.

readonly RADIO_FIRMWARE=cyfmac43455-sdio.bin # of a Pi 4 or 5

# A Pi's hotspot takes as few as 7 phones with the standard firmware, and 19 with the minimal one.
# It is chosen only once, so that an upgrade does not undo the owner's own choice.
choose_radio_firmware() {
    local minimal
    [[ ! -e $CODE/chose-firmware ]] || return 0
    # Only Raspberry Pi OS offers it.
    minimal=$(update-alternatives --list $RADIO_FIRMWARE 2>/dev/null | grep -e -minimal) || return 0
    attempt "the table is installed, but its Wi-Fi firmware is not" \
        update-alternatives --set $RADIO_FIRMWARE "$minimal"
    touch "$CODE/chose-firmware"
    say "The hotspot will take 19 phones after: sudo reboot"
}

restore_radio_firmware() {
    [[ -e $CODE/chose-firmware ]] || return 0
    attempt "could not put back the Wi-Fi firmware" update-alternatives --auto $RADIO_FIRMWARE
}

# The pub's network is kept, since it may be the way that this terminal is connected.
remove_hotspot() {
    nmcli connection delete "$NAME-hotspot" >>"$LOG" 2>&1 || true # there may be none
}
