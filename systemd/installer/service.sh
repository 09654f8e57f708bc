# shellcheck shell=bash
# Putting a release into service, and taking it out.

readonly STEADY_S=10
readonly COMMAND=/usr/local/bin/spoof PORTAL=$NAME-portal
readonly -A PLACES=(
    [$NAME.service]=/etc/systemd/system/$NAME.service
    [$PORTAL.service]=/etc/systemd/system/$PORTAL.service
    [$PORTAL.socket]=/etc/systemd/system/$PORTAL.socket
    [$NAME.dnsmasq]=/etc/NetworkManager/dnsmasq-shared.d/$NAME.conf
    [$NAME.udev]=/etc/udev/rules.d/70-$NAME.rules
    [$NAME.polkit]=/etc/polkit-1/rules.d/50-$NAME.rules
)

switch_to() {
    local release=$1 file
    # The release must be whole on the card before anything points to it, in case the plug is pulled.
    sync --file-system "$release" &&
        ln -sfn "$release" "$CODE/next" &&
        mv -T "$CODE/next" "$CODE/current" || return
    close_portal || return
    for file in "${!PLACES[@]}"; do
        put_in_place "$release/files/$file" "${PLACES[$file]}" || return
    done
    # The login prompt is masked because Conflicts= works both ways: it could stop the table.
    ln -sfn "$CODE/current/bin/spoof" "$COMMAND" &&
        systemctl mask --no-reload getty@tty1.service autovt@tty1.service &&
        systemctl enable --no-reload "$NAME" &&
        systemctl daemon-reload &&
        open_portal &&
        udevadm control --reload &&
        udevadm trigger --subsystem-match={tty,gpio,dma_heap} &&
        sync
}

# An older release, which a failed upgrade goes back to, may not have the file.
put_in_place() {
    if [[ -e $1 ]]; then
        install -D -m 644 "$1" "$2.new" && sync "$2.new" && mv "$2.new" "$2"
    else
        rm -f "$2"
    fi
}

has_portal() { [[ -e ${PLACES[$PORTAL.socket]} ]]; }
open_portal() { ! has_portal || systemctl enable --now "$PORTAL.socket"; }
close_portal() { ! has_portal || systemctl disable --now "$PORTAL".{socket,service}; }

# Taking the screen from these would end the very terminal that the installer may be running in.
screen_is_in_use() {
    if systemctl is-active --quiet "$NAME"; then return 1; fi
    systemctl is-active --quiet display-manager.service ||
        [[ $(loginctl list-sessions --no-legend) =~ [[:space:]]tty1([[:space:]]|$) ]]
}

start_table() {
    say "Starting it"
    local first
    # This returns once the game loop has turned, because the unit is Type=notify.
    if systemctl restart "$NAME" >>"$LOG" 2>&1; then
        first=$(systemctl show --value --property InvocationID "$NAME")
        sleep $STEADY_S
        if systemctl is-active --quiet "$NAME" &&
            [[ $(systemctl show --value --property InvocationID "$NAME") == "$first" ]]; then
            return
        fi
    fi
    fail "this version does not stay up, so it is being taken out (see: journalctl -u $NAME)"
}

remove_service() {
    close_portal || return
    if [[ -e ${PLACES[$NAME.service]} ]]; then
        systemctl disable --now "$NAME" || return
        systemctl reset-failed "$NAME" || true # there may be nothing to forget
        systemctl unmask getty@tty1.service autovt@tty1.service
    fi
    rm -f "${PLACES[@]}"
    if [[ $(readlink "$COMMAND") == "$CODE"/* ]]; then rm "$COMMAND"; fi
    systemctl daemon-reload
    udevadm control --reload
    if systemctl is-enabled --quiet getty@tty1.service; then systemctl start getty@tty1.service; fi
}

boot_without_desktop() {
    # Debian aims for graphical.target even with no desktop. That is harmless, so it is left alone.
    if [[ $(systemctl get-default) == graphical.target &&
        -e /etc/systemd/system/display-manager.service ]]; then
        touch "$CODE/had-desktop"
        attempt "could not turn the desktop off" systemctl set-default multi-user.target
    fi
}

restore_desktop() {
    if [[ -e $CODE/had-desktop ]]; then
        attempt "could not turn the desktop back on" systemctl set-default graphical.target
    fi
}
