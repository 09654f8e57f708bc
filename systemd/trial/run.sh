#!/usr/bin/env bash
# Tries the installer from this checkout on a clean Debian, with real systemd, under qemu.
#   sudo systemd/trial/run.sh bookworm|trixie FOLDER [install|upgrade]
# FOLDER gets the logs and screenshots, and keeps the clean Debian for next time. Packages come from
# where this machine's apt and pip get theirs, or from MIRROR and PIP_INDEX_URL. The guest itself
# has no network.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
checkout=$(readlink -f "$here/../..")
readonly BOOT_LIMIT=60m
readonly RELEASED=1968cff # the version to upgrade from

refuse() {
    echo "run.sh: $1" >&2
    exit 2
}

[[ $# == [23] && $1 =~ ^(bookworm|trixie)$ && ${3-install} =~ ^(install|upgrade)$ ]] ||
    refuse "usage: $0 bookworm|trixie FOLDER [install|upgrade]"
((EUID == 0)) || refuse "debootstrap needs root"
[[ $(uname -m) == x86_64 ]] || refuse "this needs an x86-64 machine"
for program in debootstrap git mke2fs python3 qemu-system-x86_64; do
    command -v $program >/dev/null || refuse "this needs $program"
done
suite=$1 trials=${3-install upgrade}
commit=$(git -C "$checkout" rev-parse --short HEAD) # once, since HEAD may move meanwhile
mkdir -p "$2/$suite"
cd "$2/$suite"

make_disk() {
    rm -rf root disk.img
    cp -al base root # links, so only ever add files to it
    mkdir -p root/trial/{clone,released}
    git -C "$checkout" archive "$commit" | tar -x -C root/trial/clone
    git -C "$checkout" archive $RELEASED | tar -x -C root/trial/released
    for version in clone released; do
        "$here/wheels.sh" base root/trial/$version root/trial/wheels
    done &>wheels.log
    "$here/voice.sh" "$PWD/root/trial/clone" ../voice &>voice.log
    cp -r ../voice/voice root/trial/
    printf '[global]\nno-index = yes\nfind-links = /trial/wheels\n' >root/etc/pip.conf
    cp "$here"/{story.sh,wifi.sh,phone.py,inside_sandbox.py,stored.spoof} root/trial/
    cp "$here/trial.service" root/etc/systemd/system/
    ln -s ../trial.service root/etc/systemd/system/multi-user.target.wants/
    mke2fs -q -t ext4 -d root disk.img 8G >/dev/null
    rm -rf root
}

# The story speaks on the second serial port. A line that starts with "qemu" is for the monitor.
boot() {
    local part=$1 line
    rm -f monitor.{in,out}
    mkfifo monitor.in
    : >monitor.out
    timeout --foreground $BOOT_LIMIT qemu-system-x86_64 \
        -accel tcg -cpu Nehalem -smp 1 -m 2G -nodefaults -no-reboot -display none -nic none \
        -kernel base/vmlinuz -initrd base/initrd.img \
        -append "root=/dev/vda rw console=ttyS0 consoleblank=5 mitigations=off TRIAL_PART=$part" \
        -drive file=disk.img,format=raw,if=virtio,cache=unsafe \
        -device virtio-vga,xres=800,yres=480 -device qemu-xhci -device usb-kbd \
        -audiodev none,id=silence -device intel-hda -device hda-output,audiodev=silence \
        -chardev null,id=keypad -monitor pipe:monitor \
        -serial "file:boot-$part.log" -serial stdio </dev/null |
        while IFS=$'\r' read -r line; do
            if [[ $line == "qemu "* ]]; then
                echo "${line#qemu }" >monitor.in
            else
                printf '%3d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$line"
            fi
        done | tee "story-$part.log"
    grep -q "end of part $part\$" "story-$part.log"
}

try_install() {
    rm -f ./*.ppm
    boot install
    grep -q 'reboot: Power down' boot-install.log
    echo "ok: the page's button shut the machine down"
    boot use
    python3 "$here/screens.py" booted.ppm pressed.ppm
}

try_upgrade() { boot upgrade; }

trap '(($? == 0)) || echo "The trial failed. Its logs are in $PWD." >&2' EXIT
recipe=$(cat "$here/base_image.sh" "$here/../packages.txt" | sha256sum)
if ! grep -qsxF "$recipe" base.done; then
    echo "Making a clean $suite; see $PWD/base.log"
    rm -rf --one-file-system base base.done
    "$here/base_image.sh" "$suite" "$PWD/base" &>base.log
    echo "$recipe" >base.done
fi
for trial in $trials; do
    make_disk
    "try_$trial"
done
echo "On $suite, $commit passed ($trials) in $((SECONDS / 60)) min."
