// Shapes and allowances that every printed part shares. All sizes are in millimetres.

slack = 0.3;    // added across a hole that a bought part must enter: raise it for a tight printer
wall = 2.4;     // six lines of a 0.4 mm nozzle
nudge = 0.01;   // overlaps faces that would otherwise only touch

// Screws cut their own threads in the pilot holes.
m2_pilot = 1.7;
m25_pilot = 2.1;
m3_pilot = 2.6;
m3_clear = 3.4;
m5_pilot = 4.4;
m5_clear = 5.5;

module slab(bottom, top) translate([0, 0, bottom]) linear_extrude(top - bottom, convexity = 6) children();

module each_at(points) for (point = points) translate(point) children();

module oblong(from, to, radius = 0) {
    if (radius == 0) translate(from) square(to - from);
    else offset(radius) translate(from + [radius, radius]) square(to - from - 2 * [radius, radius]);
}

module block(from, to) translate(from) cube(to - from);

module hole(diameter) circle(d = diameter, $fn = 12);

module legend(words, size)
    text(words, size, "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 8);
