#!/usr/bin/env bash
# Installs, upgrades or removes Spoof Table. See docs/install.md.
set -euo pipefail
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

HERE=$(dirname "$(readlink -f "$0")")
CLONE=$(dirname "$HERE")
readonly HERE CLONE
readonly NAME=spoof-table # of the user and of the service
readonly CODE=/opt/$NAME SETTINGS=/etc/$NAME/spoof.toml DATA=/var/lib/$NAME
readonly LOG=/var/log/$NAME-install.log

# shellcheck source=installer/messages.sh
source "$HERE/installer/messages.sh"
# shellcheck source=installer/machine.sh
source "$HERE/installer/machine.sh"
# shellcheck source=installer/release.sh
source "$HERE/installer/release.sh"
# shellcheck source=installer/service.sh
source "$HERE/installer/service.sh"
# shellcheck source=installer/data.sh
source "$HERE/installer/data.sh"
# shellcheck source=installer/extras.sh
source "$HERE/installer/extras.sh"
# shellcheck source=installer/radio.sh
source "$HERE/installer/radio.sh"

usage() {
    cat <<EOF
sudo $0                       install, or upgrade to this clone
sudo $0 --voice               and give it a voice
sudo $0 --broker TABLES       and make it the organiser of a room of 2 to 60 tables
sudo $0 --uninstall           remove, but keep the settings and data
sudo $0 --uninstall --purge   remove those too
EOF
}

install_table() {
    check_system /etc/os-release "$(dpkg --print-architecture 2>/dev/null)"
    install_packages
    attempt "could not add the user $NAME" systemd-sysusers - <"$HERE/files/$NAME.sysusers"

    old=$(readlink -e "$CODE/current") || old=
    mkdir -p "$CODE/releases"
    # A venv cannot be moved, so each is built where it will stay, beside the one in use.
    new=$(mktemp -d "$CODE/releases/$(date +%Y%m%d)-XXXX")
    trap go_back EXIT
    trap 'fail "interrupted"' INT TERM HUP
    build_release "$new"
    make_settings "$new"
    check_release "$new"

    local outcome="installed and running"
    attempt "could not put the service in place" switch_to "$new"
    if screen_is_in_use; then
        outcome="installed. A login or desktop has the screen, so finish with: sudo reboot"
    else
        attempt "could not keep a copy of the journal" keep_journal_in "$new/journal-before"
        start_table
    fi
    trap - EXIT
    rm -rf "$new/journal-before"
    boot_without_desktop
    remove_releases_but "$new"
    give_first_pin
    if [[ $tables ]]; then set_up_broker "$tables"; fi
    choose_radio_firmware
    if has_voice; then record_voice; fi # a new version may have new phrases
    say "Spoof Table is $outcome"
}

# Whatever stopped the install, the machine is left with what it had before.
go_back() {
    set +e
    trap '' INT TERM HUP PIPE
    {
        if [[ $(readlink -e "$CODE/current") == "$new" ]]; then
            put_journal_back_from "$new/journal-before"
            if [[ $old ]]; then
                switch_to "$old"
                screen_is_in_use || systemctl restart "$NAME"
            else
                remove_service
            fi
        fi
        if [[ $old ]]; then rm -rf "$new"; else rm -rf "$CODE"; fi
    } >>"$LOG" 2>&1
}

uninstall_table() {
    attempt "could not remove the service" remove_service
    attempt "could not remove the broker's settings" remove_broker
    restore_desktop
    remove_hotspot
    restore_radio_firmware
    rm -rf "$CODE" "/var/cache/$NAME"
    if [[ $purge ]]; then
        if id "$NAME" &>/dev/null; then attempt "could not remove the user" userdel "$NAME"; fi
        rm -rf "$(dirname "$SETTINGS")" "$DATA" "$LOG"
        say "Spoof Table is removed, with its settings and data"
    else
        say "Spoof Table is removed. $SETTINGS and $DATA are kept"
    fi
}

job=install_table purge='' voice='' tables=''
while (($#)); do
    case $1 in
        --voice) voice=yes ;;
        --broker)
            [[ ${2-} =~ ^([2-9]|[1-5][0-9]|60)$ ]] || refuse "--broker takes a number of tables, 2 to 60"
            tables=$2 && shift
            ;;
        --uninstall) job=uninstall_table ;;
        --purge) purge=yes ;;
        -h | --help) usage && exit ;;
        *) refuse "there is no option $1 (see --help)" ;;
    esac
    shift
done
[[ ! $purge || $job == uninstall_table ]] || refuse "--purge goes only with --uninstall"
((EUID == 0)) || refuse "this needs root: run it with sudo"
[[ -d /run/systemd/system ]] || refuse "this machine is not running systemd"
exec {lock}>"/run/$NAME-install.lock"
flock --nonblock "$lock" || fail "another install is under way"
: >"$LOG"
cd /
"$job"
