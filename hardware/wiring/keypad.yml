# The keypad build: inside one pod. Each switch joins its row to its column.
templates:
  - &resistor {style: simple, type: 330 Ω, show_name: false}
  - &lead {show_name: false, show_wirecount: false}

connectors:
  Nano:
    type: Powered by its USB lead
    pins: [D2, D3, D4, D5, D6, D7, D8, D9, D10, GND]
    show_pincount: false
  Rows:
    type: One leg of each switch
    pinlabels: [1 2 3, 4 5 6, 7 8 9, Back 0 OK]
    pins: [top, second, third, bottom]
    show_pincount: false
  Columns:
    type: The other leg
    pinlabels: [1 4 7 Back, 2 5 8 0, 3 6 9 OK]
    pins: [left, middle, right]
    show_pincount: false
  R1: *resistor
  R2: *resistor
  Lamp: {type: 10 mm LED, pinlabels: [long leg, short leg], show_pincount: false}
  Beeper: {type: Passive piezo, pinlabels: [either leg, other leg], show_pincount: false}

cables:
  W1: {<<: *lead, colors: [BN, OG, YE, GN], category: bundle}
  W2: {<<: *lead, colors: [BU, VT, GY], category: bundle}
  W3: {<<: *lead, colors: [RD]}
  W4: {<<: *lead, colors: [RD]}
  W5: {<<: *lead, colors: [WH]}
  W6: {<<: *lead, colors: [WH]}
  W7: {<<: *lead, colors: [BK, BK], category: bundle}

connections:
  - [Nano: [D2, D3, D4, D5], W1: [1-4], Rows: [top, second, third, bottom]]
  - [Nano: [D6, D7, D8], W2: [1-3], Columns: [left, middle, right]]
  - [Nano: D9, W3: 1, R1, W4: 1, Lamp: 1]
  - [Nano: D10, W5: 1, R2, W6: 1, Beeper: 1]
  - [Nano: GND, W7: 1, Lamp: 2]
  - [Nano: GND, W7: 2, Beeper: 2]
