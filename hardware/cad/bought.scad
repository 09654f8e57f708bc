// The sizes of the bought parts, and plain stand-ins for them, for the pictures and the fit checks.

include <shapes.scad>

// A 30 mm snap-in arcade button (Sanwa OBSF-30). z = 0 is the top of its panel.
arcade_hole = 30;
arcade_plunger = 24;

module arcade_button() {
    slab(0, 3.5) circle(d = 33.2, $fn = 32);
    slab(3, 7) circle(d = arcade_plunger, $fn = 32);
    slab(-18, 1) circle(d = arcade_hole - 0.2, $fn = 32);
    slab(-12, -4) square([33, 6], center = true);   // its clips, sprung out
    slab(-32, -17) square([14, 9], center = true);  // its switch and tabs
}

// An MX keyboard switch. z = 0 is the top of its plate.
mx_hole = 14;
mx_plate = 1.5;
mx_housing = 6.6;
mx_stem = 3.6;
mx_cross = [4, 1.3];
mx_travel = 4;

module mx_switch() {
    slab(-8.3, 0.5) square(mx_hole - 0.1, center = true);
    slab(0, mx_housing) difference() {
        square(15.6, center = true);
        square([7, 5.8], center = true);  // the stem sinks into this well, and the cap follows it
    }
}

// A 10 mm LED. z = 0 is the top of its flange.
led_diameter = 10;

module led() {
    slab(-2, 0) circle(d = 11);
    slab(-1, 6.5) circle(d = led_diameter);
    translate([0, 0, 6.5]) sphere(d = led_diameter, $fn = 12);
    slab(-10, -1) square([4, 1], center = true);
}

// A TDK PS1240P02BT piezo, face down on z = 0.
piezo_diameter = 12.2;

module piezo() {
    slab(0, 6.5) circle(d = piezo_diameter);
    slab(6, 11) square([6, 1], center = true);
}

// An Arduino Nano with no headers, and its plug. The socket is at y = 0, and faces -y.
nano_size = [18, 45];
mini_usb_plug = [12, 9];

module nano() {
    block([-nano_size.x / 2, 0, 0], [nano_size.x / 2, nano_size.y, 8]);  // with chips and solder
    translate([0, 0, 5.5]) block([-mini_usb_plug.x / 2, -32, -mini_usb_plug.y / 2],
                                 [mini_usb_plug.x / 2, 1, mini_usb_plug.y / 2]);
}

// Camera Module 3 Wide, looking down. The tip of its lens is the origin, and its ribbon leaves by +y.
camera_back = 8.3 + 1.12;
camera_holes = [for (x = [-10.5, 10.5], y = [0.1, -12.4]) [x, y]];
camera_field = [102, 67];  // degrees
lens_diameter = 7;

module camera() {
    slab(8.3, camera_back) oblong([-12.5, -14.4], [12.5, 9.5]);
    slab(0, 5) circle(d = lens_diameter);
    slab(4.2, 8.4) square(10.8, center = true);
    slab(9, camera_back + 2.75) oblong([-10.5, 3.7], [10.5, 9.5]);
}

// All that it can see, widened to start from the whole of the lens.
module camera_view(reach) hull() {
    slab(-nudge, 0) square(lens_diameter, center = true);
    slab(-reach, nudge - reach)
        square([for (angle = camera_field) lens_diameter + 2 * reach * tan(angle / 2)], center = true);
}

// A Raspberry Pi 4 or 5. The origin is under the corner nearest the power socket.
pi_size = [85, 56];
pi_top = 1.6;
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 52.5]) [x, y]];

module pi_board() slab(0, pi_top) difference() {
    oblong([0, 0], pi_size, 3);
    each_at(pi_holes) hole(2.7);
}

module pi_sockets(model) translate([0, 0, pi_top]) {
    for (y = model == 4 ? [9, 27, 45.75] : [10.2, 29.1, 47]) block([66, y - 8, 0], [88, y + 8, 16]);
    block([7.1, 50, 0], [57.9, 55, 8.5]);
    block([8, 12, 0], [63, 48, model == 4 ? 8 : 14]);  // a heatsink, or the Active Cooler
    block([-2.5, 22, -3.4], [12, 34, -pi_top]);        // the card
}

// The room that its plugs and wires take up.
module pi_plugs(model) translate([0, 0, pi_top]) {
    for (x = model == 4 ? [11.2, 26, 39.5, 54] : [11.2, 25.8, 39.2])
        block([x - 6.3, -25, -2.4], [x + 6.3, -1, 7.4]);
    block([88, 0.5, -1], [110, 55.5, 17]);
}

// A prototyping HAT on its pillars.
module hat() translate([0, 0, pi_top]) {
    slab(0, 11) each_at(pi_holes) circle(d = 5.5, $fn = 6);
    block([7.1, 50, 2.5], [57.9, 55, 11.5]);
    slab(11, 12.6) oblong([0, 0], [65, pi_size.y], 3);
}

module hat_wires() translate([0, 0, pi_top]) block([5, 25, 12], [60, 65, 27]);

// The moulding of a USB-A plug, such as the one on the light's lead.
usb_a_plug = [16, 8];

// 20 x 20 mm aluminium extrusion with 6 mm slots, along z.
extrusion_side = 20;

module extrusion(length) slab(0, length) difference() {
    square(extrusion_side, center = true);
    for (angle = [0:90:270]) rotate(angle) oblong([5, -3], [11, 3]);
}

// Square aluminium tube, along z.
tube_side = 20;
tube_wall = 2;

module tube(length) slab(0, length) difference() {
    square(tube_side, center = true);
    square(tube_side - 2 * tube_wall, center = true);
}

// A 100 mm G-clamp, with its screw below and its back towards +y. Its top jaw presses on the origin.
clamp_throat = 55;

module g_clamp(grip) {
    slab(0, 6) circle(d = 20);
    block([-5, -8, 5], [5, clamp_throat + 16, 22]);
    block([-5, clamp_throat, -115], [5, clamp_throat + 16, 21]);
    block([-8, -10, -125], [8, clamp_throat + 16, -108]);
    slab(-grip - 6, -grip) circle(d = 22);
    slab(-grip - 125, -grip - 1) circle(d = 10);
    translate([0, 0, -grip - 118]) rotate([0, 90, -25]) slab(-35, 35) circle(d = 6);
}
