# The button build: the HAT to the mast's six sockets. Pins are numbered as on the Pi's header.
templates:
  - &header {type: On the HAT, show_pincount: false}
  - &resistor {style: simple, type: 330 Ω, show_name: false}
  - &seat {type: DIN socket, pins: [1, 3, 4, 2, 5], pinlabels: [UP, DOWN, OK, GROUND, LAMP], show_pincount: false}
  - &cable {colors: [YE, BU, GN, BK, RD], length: 1, show_name: false, show_wirecount: false}
  - &lead {colors: [RD], show_name: false, show_wirecount: false}

connectors:
  Pins for seat 1:
    <<: *header
    pins: [3, 5, 7, 9, 11]
    pinlabels: [GPIO2, GPIO3, GPIO4, GND, GPIO17]
  R1: *resistor
  Seat 1: *seat
  Pins for seat 2:
    <<: *header
    pins: [13, 15, 19, 14, 21]
    pinlabels: [GPIO27, GPIO22, GPIO10, GND, GPIO9]
  R2: *resistor
  Seat 2: *seat
  Pins for seat 3:
    <<: *header
    pins: [23, 29, 31, 25, 33]
    pinlabels: [GPIO11, GPIO5, GPIO6, GND, GPIO13]
  R3: *resistor
  Seat 3: *seat
  Pins for seat 4:
    <<: *header
    pins: [35, 37, 40, 39, 38]
    pinlabels: [GPIO19, GPIO26, GPIO21, GND, GPIO20]
  R4: *resistor
  Seat 4: *seat
  Pins for seat 5:
    <<: *header
    pins: [36, 32, 26, 34, 24]
    pinlabels: [GPIO16, GPIO12, GPIO7, GND, GPIO8]
  R5: *resistor
  Seat 5: *seat
  Pins for seat 6:
    <<: *header
    pins: [22, 18, 16, 20, 12]
    pinlabels: [GPIO25, GPIO24, GPIO23, GND, GPIO18]
  R6: *resistor
  Seat 6: *seat

cables:
  W1: *cable
  L1: *lead
  W2: *cable
  L2: *lead
  W3: *cable
  L3: *lead
  W4: *cable
  L4: *lead
  W5: *cable
  L5: *lead
  W6: *cable
  L6: *lead

connections:  # last first, which draws seat 1 at the top
  - [Pins for seat 6: [22, 18, 16, 20], W6: [1-4], Seat 6: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 6: 12, L6: 1, R6, W6: 5, Seat 6: 5]
  - [Pins for seat 5: [36, 32, 26, 34], W5: [1-4], Seat 5: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 5: 24, L5: 1, R5, W5: 5, Seat 5: 5]
  - [Pins for seat 4: [35, 37, 40, 39], W4: [1-4], Seat 4: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 4: 38, L4: 1, R4, W4: 5, Seat 4: 5]
  - [Pins for seat 3: [23, 29, 31, 25], W3: [1-4], Seat 3: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 3: 33, L3: 1, R3, W3: 5, Seat 3: 5]
  - [Pins for seat 2: [13, 15, 19, 14], W2: [1-4], Seat 2: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 2: 21, L2: 1, R2, W2: 5, Seat 2: 5]
  - [Pins for seat 1: [3, 5, 7, 9], W1: [1-4], Seat 1: [UP, DOWN, OK, GROUND]]
  - [Pins for seat 1: 11, L1: 1, R1, W1: 5, Seat 1: 5]
