# shellcheck shell=bash
# The story's part about Wi-Fi. Of three simulated radios, one is the table's, one is a phone's and
# one is the pub's. The last two are in network namespaces, out of NetworkManager's sight.

readonly HOTSPOT=spoof-table-hotspot ON_THE_HOTSPOT=http://10.42.0.1:8080
readonly PUB="The Crown" PUB_PASSWORD="last orders" ON_THE_PUBS=http://192.168.7.50:8080

on() { ip netns exec "$@"; }
connection() { nmcli --get-values GENERAL.CONNECTION device show wlan0; }
using() { [[ $(connection) == "$1" && $(nmcli --get-values GENERAL.STATE device show wlan0) == 100* ]]; }
hotspot() { nmcli --show-secrets --get-values "$1" connection show $HOTSPOT; }
phone_sees() { on phone python3 /trial/phone.py "${@:2}" >/trial/page 2>&1 && grep -q "$1" /trial/page; }
landlord_sees() { phone_sees "$1" "$2" "$(cat /trial/pin)" "${@:3}"; }

fit_radios() {
    local radio=1 place
    systemctl stop NetworkManager wpa_supplicant
    modprobe mac80211_hwsim radios=3
    udevadm settle
    for place in phone pub; do
        mkdir -p /etc/netns/$place && : >/etc/netns/$place/resolv.conf
        ip netns add $place
        iw phy "$(cat /sys/class/net/wlan$radio/phy80211/name)" set netns name $place
        radio=$((radio + 1))
    done
    cat >/trial/lease <<'SCRIPT'
#!/bin/sh
[ "$1" = bound ] || exit 0
ip address flush dev "$interface"
ip address add "$ip/$mask" dev "$interface"
ip route add default via "$router"
echo "nameserver $dns" >/etc/resolv.conf
SCRIPT
    chmod +x /trial/lease
    systemctl start NetworkManager
}

# phone_joins NAME PASSWORD
phone_joins() {
    if [[ -e /run/phone.pid ]]; then kill "$(cat /run/phone.pid)" && sleep 3; fi
    wpa_passphrase "$1" "$2" >/trial/phone.conf
    on phone wpa_supplicant -B -P /run/phone.pid -i wlan1 -c /trial/phone.conf >/dev/null
    on phone busybox udhcpc -i wlan1 -s /trial/lease -q -n -t 40 &>/dev/null
}

phone_joins_the_hotspot() {
    phone_joins "$(hotspot 802-11-wireless.ssid)" "$(hotspot 802-11-wireless-security.psk)"
}

open_the_pub() {
    printf '%s\n' interface=wlan2 "ssid=$PUB" hw_mode=g channel=6 wpa=2 wpa_key_mgmt=WPA-PSK \
        rsn_pairwise=CCMP "wpa_passphrase=$PUB_PASSWORD" >/trial/pub.conf
    on pub hostapd -B -P /run/pub.pid /trial/pub.conf >/dev/null
    on pub ip address add 192.168.7.1/24 dev wlan2
    on pub dnsmasq --conf-file=/dev/null --pid-file=/run/pub-dhcp.pid --dhcp-leasefile=/run/pub.leases \
        --interface=wlan2 --dhcp-range=192.168.7.100,192.168.7.199 --dhcp-host=table,192.168.7.50
}

no_network() {
    fit_radios
    ip link delete eth0
    see "with no network, the table starts its hotspot" soon using $HOTSPOT
    see "on a channel that every country allows" grep -qxE '1|6|11' <<<"$(hotspot 802-11-wireless.channel)"
    see "a phone joins it with the password" phone_joins_the_hotspot
    see "an iPhone's probe is told that all is well" \
        soon phone_sees '<BODY>Success</BODY>' http://captive.apple.com/hotspot-detect.html
    see "Android's probe is sent to the portal" \
        phone_sees 'Use this Wi-Fi' http://connectivitycheck.gstatic.com/generate_204
    phone_sees 'second code' http://198.51.100.1/joined
    see "and is satisfied once the button is pressed" \
        phone_sees '^204 ' http://connectivitycheck.gstatic.com/generate_204
    see "the phone reaches the page" soon phone_sees Spoof $ON_THE_HOTSPOT
    see "Health says so" landlord_sees 'one has reached the page' $ON_THE_HOTSPOT
    see "the table may not switch the radio off" not as_the_table nmcli radio wifi off
    see "or rename the computer" not as_the_table nmcli general hostname other

    open_the_pub
    see "the landlord gives the pub's Wi-Fi a wrong password" \
        landlord_sees "$PUB" $ON_THE_HOTSPOT /landlord/wifi/join "other=$PUB" "password=time please"
    see "the table leaves its hotspot" soon not using $HOTSPOT
    see "and falls back to it" soon using $HOTSPOT
    phone_joins_the_hotspot
    see "the page says why" landlord_sees 'password was not accepted' $ON_THE_HOTSPOT
    see "the landlord gives the right one" \
        landlord_sees "$PUB" $ON_THE_HOTSPOT /landlord/wifi/join "other=$PUB" "password=$PUB_PASSWORD"
    see "the table tries the pub's Wi-Fi" soon using spoof-table-trial
    see "the phone follows it" phone_joins "$PUB" "$PUB_PASSWORD"
    see "and reaches the page" soon phone_sees Spoof $ON_THE_PUBS
    see "so the table keeps that network" soon using spoof-table-network

    kill "$(cat /run/pub.pid)"
    see "when the pub's router goes, the hotspot is back" soon using $HOTSPOT
    phone_joins_the_hotspot
}
