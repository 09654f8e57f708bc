#!/usr/bin/env bash
# Makes a clean Debian that can boot: base_image.sh SUITE FOLDER
set -euo pipefail
suite=$1 root=$2
here=$(dirname "$(readlink -f "$0")")

# shellcheck disable=SC2016 # apt fills this in, not the shell
mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
[[ $mirror ]] || { echo "apt knows no Debian mirror: name one in MIRROR" >&2; exit 2; }

inside() { DEBIAN_FRONTEND=noninteractive LC_ALL=C chroot "$root" "$@"; }
apt_get() { inside apt-get --yes --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@"; }

debootstrap --variant=minbase "$suite" "$root" "$mirror"
printf '#!/bin/sh\nexit 101\n' > "$root/usr/sbin/policy-rc.d" # start nothing on this machine
chmod +x "$root/usr/sbin/policy-rc.d"
mkdir -p "$root/etc/initramfs-tools/conf.d"
printf 'MODULES=list\nCOMPRESS=gzip\n' > "$root/etc/initramfs-tools/conf.d/trial"
printf 'virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n' > "$root/etc/initramfs-tools/modules"
apt_get update

# Unpacking is slow under emulation, so most of the installer's list is unpacked here. These are
# only downloaded, so that the installer still has real work for apt.
left_to_the_installer=(avrdude alsa-utils mosquitto)
mapfile -t unpacked < <(
    awk '!/^#/ && NF == 1' "$here/../packages.txt" |
        grep -vxFf <(printf '%s\n' "${left_to_the_installer[@]}")
)
# Raspberry Pi OS can come with pygame, which pygame-ce must not be confused with.
for_the_story=(python3-pygame)
# Raspberry Pi OS comes with these. hostapd is the pub's Wi-Fi, and busybox a phone's DHCP client.
for_the_story+=(network-manager wpasupplicant nftables wireless-regdb hostapd busybox)
apt_get -o Dpkg::Options::=--force-confold install \
    linux-image-amd64 systemd-sysv udev kmod libpam-systemd "${for_the_story[@]}" "${unpacked[@]}"
apt_get clean
apt_get --download-only install "${left_to_the_installer[@]}"

rm "$root/usr/sbin/policy-rc.d"
echo '/dev/vda / ext4 defaults 0 0' > "$root/etc/fstab"
echo table > "$root/etc/hostname"
rm -f "$root/etc/resolv.conf" && : > "$root/etc/resolv.conf"
