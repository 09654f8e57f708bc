// The mast's foot: a socket for the pole, on a flange that two G-clamps hold to the table.
// It is round, so that the arm can point any way while the clamps stay square to the table's edge.

include <bought.scad>

diameter = 100;
flange = 14;
boss = 50;
height = 64;
socket_floor = 4;
clamps_at = 38;  // from the middle
rubber = 2;

module at_screws() for (z = [24, 54], angle = [180, 270]) translate([0, 0, z]) rotate([90, 0, angle]) children();

module foot() difference() {
    union() {
        slab(0, flange) circle(d = diameter, $fn = 48);
        slab(1, height) circle(d = boss, $fn = 32);
    }
    slab(socket_floor, height + 1) square(tube_side + slack, center = true);
    slab(-1, height) hole(5);  // a drain
    at_screws() slab(0, boss) hole(m5_pilot);  // they press the pole into a corner
}

module foot_screw_heads() at_screws() slab(boss / 2 + 1, boss / 2 + 4) circle(d = 9.5, $fn = 12);

module pole(length) translate([0, 0, socket_floor]) tube(length);

// The table's edge is towards +y. `grip` is from the top of the flange to the underside of the table.
module clamps(grip = 50) for (x = [-clamps_at, clamps_at]) translate([x, 0, flange]) g_clamp(grip);

module foot_rubber() slab(-rubber, 0) circle(d = diameter, $fn = 48);

function foot_to_pole() = socket_floor;
function table_to_foot() = rubber;
