#!/usr/bin/env bash
# What happens inside the trial's machine, one part for each boot.
set -Eeuo pipefail
readonly NAME=spoof-table SETTINGS=/etc/spoof-table/spoof.toml DATA=/var/lib/spoof-table
readonly INSTALL=/trial/clone/systemd/install.sh
readonly ADDRESS=192.0.2.1 # the guest's own, on a card that leads nowhere

# shellcheck source=wifi.sh
source /trial/wifi.sh

give_up() {
    echo "FAILED: $1"
    tail -n 30 /var/log/$NAME-install.log || true
    journalctl --no-pager --boot --lines 60 --unit $NAME --unit probe --unit $NAME-portal
    journalctl --no-pager --boot --lines 40 --unit NetworkManager
    tail -c 2000 /trial/page || true
    systemctl poweroff
    exit 1
}

# see CLAIM COMMAND...
see() {
    local claim=$1
    shift
    "$@" || give_up "$claim"
    echo "ok: $claim"
}

is() { [[ $1 == "$2" ]] || { echo "found $1, not $2" && false; }; }
not() { ! "$@"; }
property() { systemctl show --value --property "$1" $NAME; }
running() { [[ $(property SubState) == running ]]; }
# The process first: until systemd has heard of a death, the old one still counts as running.
running_after() { [[ $(property MainPID) != @(0|"$1") ]] && running; }
logged() { journalctl --boot --unit $NAME --quiet --grep "$1" >/dev/null; }
kept() { sha256sum --quiet --check /trial/kept.sums; }
release() { readlink /opt/$NAME/current; }
runs_from() { running && grep -qzF "$1/bin/python" "/proc/$(property MainPID)/cmdline"; }
releases() { find /opt/$NAME/releases -mindepth 1 -maxdepth 1; }
traces() { find /etc /opt /usr/local /var/cache /var/lib /var/log \( -name 'spoof*' -o -name '*-spoof*' \) ! -name '*-network*' ! -name '*-trial*' | sort | xargs; }

soon() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 3
    done
}

# Runs a command in a copy of the installed unit, which differs only in leaving the screen alone.
in_the_sandbox() {
    {
        grep -Ev '^(Type|Exec|Restart=|Watchdog|Timeout|TTY|StandardInput)' /etc/systemd/system/$NAME.service
        printf '[Service]\nType=oneshot\nExecStart=%s\n' "$*"
    } >/run/systemd/system/probe.service
    systemctl daemon-reload
    systemctl start probe
}

page_answers() {
    python3 -c 'import sys, urllib.request as web; sys.exit(b"Spoof" not in web.urlopen(sys.argv[1], timeout=60).read())' \
        "http://$ADDRESS:8080/sign-in" 2>/dev/null
}

console_is_deaf() {
    # KDGKBMODE gives K_OFF. Both are in linux/kd.h.
    python3 -c 'import fcntl, sys; sys.exit(fcntl.ioctl(0, 0x4B44, bytes(4))[0] != 4)' </dev/tty1
}

# spoilt_upgrade FILE SED_SCRIPT EXPECTED_ERROR
spoilt_upgrade() {
    rm -rf /trial/spoilt
    cp -r /trial/clone /trial/spoilt
    sed -i "$2" "/trial/spoilt/$1"
    # Compiling would take minutes, for code that is about to be thrown away.
    ! PIP_COMPILE=no /trial/spoilt/systemd/install.sh 2>/trial/error && cat /trial/error &&
        is "$(wc -l </trial/error)" 1 && grep -q "$3" /trial/error
}

remembering_the_pin() {
    "$@" | tee /trial/said && sed -En 's/.*PIN is ([0-9]+).*/\1/p' /trial/said >/trial/pin
}

as_the_table() { setpriv --reuid $NAME --regid $NAME --init-groups env --chdir /tmp "$@"; }
league() { as_the_table spoof stats --data $DATA --csv; }

first_install() {
    # So that the installer has a desktop to turn off. Nothing starts it in this boot.
    printf '[Service]\nExecStart=sleep infinity\n' >/etc/systemd/system/display-manager.service
    see "a login prompt has the screen" soon systemctl is-active --quiet getty@tty1
    # The guest cannot fetch the voice, and under emulation it would take hours to record.
    mkdir $DATA && cp -r /trial/voice $DATA
    see "the installer works" remembering_the_pin $INSTALL --broker 3 --voice
    see "the voice is ready" grep -q 'The voice is ready' /var/log/$NAME-install.log
    see "and Piper loads" /opt/$NAME/current/bin/python -c 'import piper'
    see "the table is running" running
    see "as its own user" is "$(stat -c %U "/proc/$(property MainPID)")" $NAME
    see "the settings are the example" cmp -n "$(spoof example | wc -c)" $SETTINGS <(spoof example)
    see "the table logs in to its broker" soon grep -q "as table-1 .*table-1" /var/log/mosquitto/mosquitto.log
    see "avrdude and aplay are there" hash avrdude aplay
    see "the NumPy is apt's" is "$(/opt/$NAME/current/bin/python -c 'import numpy; print(numpy.__file__)')" \
        /usr/lib/python3/dist-packages/numpy/__init__.py
    grep '^Successfully installed' /var/log/$NAME-install.log
    systemd-analyze security --threshold=30 $NAME | tail -n 1
    see "the page is served on port 8080" soon page_answers
}

faults() {
    local pid
    pid=$(property MainPID)
    kill -KILL "$pid"
    see "it comes back after kill -9" soon running_after "$pid"
    see "the watchdog has not bitten yet" not logged 'Watchdog timeout'
    pid=$(property MainPID)
    kill -STOP "$pid"
    see "it comes back after a hang" soon running_after "$pid"
    see "because the watchdog bit" logged 'Watchdog timeout'
    see "and the page is back too" soon page_answers
}

make_a_mark() {
    echo '# The landlord was here.' >>$SETTINGS
    echo 'Ann owes a round.' >$DATA/slate
    chown $NAME: $DATA/slate
    sha256sum $SETTINGS $DATA/slate >/trial/kept.sums
}

upgrades() {
    local old pid league
    see "the released version installs" /trial/released/systemd/install.sh
    systemctl stop $NAME
    as_the_table spoof play /trial/stored.spoof --data $DATA >/dev/null
    league=$(league)
    see "and stores a game" grep -q '^Bob,1,1,' <<<"$league"
    systemctl start $NAME
    make_a_mark

    old=$(release) pid=$(property MainPID)
    see "an upgrade that pip cannot build is refused" \
        spoilt_upgrade pyproject.toml 's/^\[project\]/[project/' 'pip could not'
    see "the table never stopped" is "$(property MainPID)" "$pid"
    see "an upgrade that opens the journal and then keeps stopping is refused" \
        spoilt_upgrade systemd/files/$NAME.service 's/^WatchdogSec=.*/RuntimeMaxSec=4/' 'does not stay up'
    see "the old release is running again" soon runs_from "$old"
    see "and is the only one" is "$(releases)" "$old"
    see "it can still read its games" is "$(league)" "$league"
    see "and has no portal" test ! -e /etc/systemd/system/$NAME-portal.socket

    see "the real upgrade works" $INSTALL
    see "the old release is gone" test ! -e "$old"
    see "the new one is running" runs_from "$(release)"
    see "settings and data are untouched" kept
    see "the stored game is in the league" grep -q '^Bob,1,1,' <<<"$(league)"
    see "the page is served" soon page_answers
    see "with the game that was under way" grep -q "Ann" <<<"$(python3 /trial/phone.py "http://$ADDRESS:8080/screen?code=$(cat "$DATA/guest-pass")")"
}

after_the_boot() {
    see "the table comes up by itself" soon running
    see "with no login prompt on its screen" not systemctl is-active --quiet getty@tty1
    see "and no desktop" not systemctl is-active --quiet display-manager
    sleep 40 # longer than the watchdog's patience, and than the console takes to blank
    echo "qemu screendump booted.ppm"
    sleep 2
    echo "qemu sendkey ret"
    see "Enter takes a seat" soon logged 'sits down'
    sleep 5
    echo "qemu screendump pressed.ppm"
    see "the console does not get the keys" console_is_deaf
    see "it has not had to restart" is "$(property NRestarts)" 0
}

devices() {
    echo "qemu device_add usb-serial,chardev=keypad,always-plugged=on"
    modprobe vivid # a make-believe camera
    see "an FTDI port is plugged in" soon test -e /dev/ttyUSB0
    udevadm settle
    see "ModemManager is told to leave it" \
        is "$(udevadm info --query property --property ID_MM_DEVICE_IGNORE --value /dev/ttyUSB0)" 1
    see "the sandbox lets through what it should, and no more" \
        in_the_sandbox /opt/$NAME/current/bin/python /trial/inside_sandbox.py
    journalctl --boot --unit $NAME --unit probe --output cat | grep -v underrun # emulation is slow
}

removal() {
    make_a_mark
    see "the uninstaller works" $INSTALL --uninstall
    see "the table has stopped" is "$(property MainPID)" 0
    see "the login prompt is back" systemctl is-active --quiet getty@tty1
    see "so is the desktop, from the next boot" is "$(systemctl get-default)" graphical.target
    see "settings and data are untouched" kept
    see "only they and the log are left" is "$(traces)" \
        "/etc/$NAME $SETTINGS $DATA /var/log/$NAME-install.log"
    see "purging works" $INSTALL --uninstall --purge
    see "nothing is left" is "$(traces)" ""
    see "not even the user" not getent passwd $NAME
}

[[ $0 == /trial/story.sh && ${TRIAL_PART-} ]] || { echo "This is for run.sh to start." >&2 && exit 2; }
trap 'give_up "line $LINENO"' ERR
ip link add eth0 up type dummy
ip address add $ADDRESS/24 dev eth0
case $TRIAL_PART in
    install)
        first_install
        faults
        no_network
        echo "end of part install"
        landlord_sees . $ON_THE_HOTSPOT /landlord/shut-down sure=on || true # the answer may be cut off
        sleep 120
        echo "FAILED: the page's button did not shut the machine down"
        exec systemctl reboot
        ;;
    use)
        after_the_boot
        devices
        removal
        ;;
    upgrade) upgrades ;;
esac
echo "end of part $TRIAL_PART"
systemctl poweroff
