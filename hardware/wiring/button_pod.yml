# The button build: inside one pod.
templates:
  - &button {type: Arcade button, pinlabels: [either tab, other tab], show_pincount: false}

connectors:
  Plug:
    type: DIN plug, on 1.5 m of cable
    pins: [1, 3, 4, 2, 5]
    pinlabels: [UP, DOWN, OK, GROUND, LAMP]
    show_pincount: false
  UP: *button
  DOWN: *button
  OK: *button
  LAMP:
    type: 10 mm LED
    pinlabels: [long leg, short leg]
    show_pincount: false

cables:
  Cores: {colors: [YE, BU, GN, RD], show_wirecount: false}
  Ground: {colors: [BK, BK, BK, BK], category: bundle, show_wirecount: false, notes: Chain these}

connections:
  - [Plug: [UP], Cores: 1, UP: 1]
  - [Plug: [DOWN], Cores: 2, DOWN: 1]
  - [Plug: [OK], Cores: 3, OK: 1]
  - [Plug: [LAMP], Cores: 4, LAMP: 1]
  - [Plug: [GROUND], Ground: 1, UP: 2]
  - [Plug: [GROUND], Ground: 2, DOWN: 2]
  - [Plug: [GROUND], Ground: 3, OK: 2]
  - [Plug: [GROUND], Ground: 4, LAMP: 2]
