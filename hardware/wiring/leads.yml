# The button and keypad builds: what plugs into what. Everything that takes mains is red, and stays off the table.
templates:
  - &mains {style: simple, show_name: true, bgcolor: "#FFD6D6", notes: "Mains: off the table"}
  - &part {style: simple, show_name: true}
  - &lead {colors: [BK], show_wirecount: false, show_wirenumbers: false}

connectors:
  Pi supply: {<<: *mains, type: 5.1 V}
  Light supply: {<<: *mains, style: null, pins: [5 V, GND], show_pincount: false}
  Hub supply: {<<: *mains, type: "5 V, keypad build"}
  Screen: {<<: *part, type: With its own supply}
  Pi:
    pinlabels: [USB-C, HDMI 0, Camera, HAT, USB]
    show_pincount: false
  Camera: {<<: *part, type: Module 3 Wide}
  Light: {type: LED strip, pins: [5 V, GND], show_pincount: false}
  Button pods: {<<: *part, type: Button build}
  Hub:
    type: Keypad build
    pinlabels: [To the Pi, Power, Ports]
    show_pincount: false
  Keypads: {<<: *part, type: Keypad build}

cables:
  Pi lead: *lead
  HDMI lead: *lead
  Ribbon: *lead
  DIN leads: *lead
  Hub lead: *lead
  Hub power: *lead
  Keypad leads: *lead
  Light lead: {colors: [RD, BK], show_wirecount: false}

connections:
  - [Pi supply, Pi lead: 1, Pi: [USB-C]]
  - [Pi: [HDMI 0], HDMI lead: 1, Screen]
  - [Pi: [Camera], Ribbon: 1, Camera]
  - [Pi: [HAT], DIN leads: 1, Button pods]
  - [Pi: [USB], Hub lead: 1, Hub: [To the Pi]]
  - [Hub supply, Hub power: 1, Hub: [Power]]
  - [Hub: [Ports], Keypad leads: 1, Keypads]
  - [Light supply: [5 V, GND], Light lead: [1, 2], Light: [5 V, GND]]
