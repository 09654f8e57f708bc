# shellcheck shell=bash
# The little that the installer does with the table's data.

# A new release may bring the journal up to a format that the old one cannot read.
keep_journal_in() {
    compgen -G "$DATA/journal.sqlite*" >/dev/null || return 0
    systemctl stop "$NAME" &&
        mkdir -m 700 "$1.part" &&
        cp -a "$DATA"/journal.sqlite* "$1.part" &&
        mv -T "$1.part" "$1"
}

put_journal_back_from() {
    [[ -d $1 ]] || return 0
    systemctl stop "$NAME" &&
        rm -f "$DATA"/journal.sqlite-* &&
        cp -a --remove-destination "$1"/journal.sqlite* "$DATA"
}

# Until there is one, nobody can open the landlord's page.
give_first_pin() {
    install -d -m 750 -o "$NAME" -g "$NAME" "$DATA"
    as_the_table "$COMMAND" pin --if-none --data "$DATA" 2>>"$LOG" ||
        fail "the table is installed, but it has no PIN (see $LOG)"
}
