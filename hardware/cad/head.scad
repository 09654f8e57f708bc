// The mast's head: the camera in a turret, in a dish lined with LED strip, behind a diffuser.
// The light is level with the lens and close round it, so that its reflection misses the pads.
// The origin is on the lens's axis, on the underside of the diffuser; +y is towards the pole.

include <bought.scad>

radius = 80;       // takes 475 mm of strip
face = 1;          // thinner is brighter, thicker is more even
lens_tip = 1.5;    // recessed, so that the shutter cannot scratch it
ceiling = 24;
top = ceiling + 4;
window = 16;
swivel = 48;       // degrees each way, to square the picture with the table
arm_screws = [42, 66];
arm_end = 30;      // short of the axis, to let the ribbon out
ribbon_y = 19;

pivot = [-26, 0];
shutter_thickness = 2;
// The heads of the second and third stop the shutter's handle, closed and open.
face_screws = [pivot, pivot + [-16, 7], pivot + [7, -16], -pivot];

module dish() {
    slab(ceiling, top) difference() {
        circle(radius, $fn = 64);
        for (distance = arm_screws) arc_slot(distance);
        translate([0, ribbon_y]) square([20, 3], center = true);
        at_the_lead() square(usb_a_plug + [1, 1], center = true);
    }
    slab(face, ceiling + nudge) difference() {
        union() {
            difference() {
                circle(radius, $fn = 64);
                circle(radius - wall, $fn = 64);
            }
            oblong([-16.5, -18.5], [16.5, 24.5]);
            each_at(face_screws) circle(d = 8, $fn = 12);
        }
        oblong([-14.5, -16.5], [14.5, 22.5]);
        each_at(face_screws) hole(m3_pilot);
    }
    each_at(camera_holes) rotate_extrude($fn = 12) polygon([
        [m2_pilot / 2, lens_tip + camera_back], [2.2, lens_tip + camera_back],
        [3.4, ceiling + 1], [m2_pilot / 2, ceiling + 1],
    ]);
}

// Where the light's lead leaves. Its plug cannot be taken off, and has to pass through.
module at_the_lead() rotate(155) translate([radius - 10, 0]) rotate(90) children();

module light_plug() at_the_lead() slab(ceiling - 4, top + 30) square(usb_a_plug, center = true);

module arc_slot(distance) {
    angles = [for (step = [-6:6]) 90 + step * swivel / 6];
    function arc(r) = [for (angle = angles) r * [cos(angle), sin(angle)]];
    outer = arc(distance + m5_clear / 2);
    polygon(concat(arc(distance - m5_clear / 2), [for (n = [12:-1:0]) outer[n]]));
    each_at([arc(distance)[0], arc(distance)[12]]) hole(m5_clear);
}

module diffuser() {
    inside = radius + slack;
    slab(0, face) difference() {
        circle(inside + 1.2, $fn = 64);
        circle(d = window, $fn = 32);
        each_at(face_screws) hole(m3_clear);
    }
    slab(0, 6) difference() {
        circle(inside + 1.2, $fn = 64);
        circle(inside, $fn = 64);
    }
}

module shutter(open = false) translate(pivot) rotate(open ? 90 : 0) {
    slab(-shutter_thickness, 0) difference() {
        union() {
            translate(-pivot) circle(d = window + 8, $fn = 32);
            oblong([-34, -4], [-pivot.x, 4]);
            circle(6);
        }
        hole(m3_clear);
    }
    slab(-12, -1) oblong([-34, -4], [-30, 4]);
}

module head_camera() translate([0, 0, lens_tip]) camera();

module head_view() translate([0, 0, lens_tip]) camera_view(60);

module head_ribbon() {
    level = lens_tip + camera_back + 1.3;
    block([-8, 9, level], [8, ribbon_y + 0.2, level + 0.3]);
    block([-8, ribbon_y - 0.2, level], [8, ribbon_y + 0.2, top + 30]);
}

module light_strip() slab(8, 18) difference() {
    circle(radius - wall - 0.1, $fn = 64);
    circle(radius - wall - 2, $fn = 64);
}

module face_screw_heads() for (screw = face_screws) translate(screw) {
    seat = screw == pivot ? -shutter_thickness : 0;
    slab(seat - 2.4, seat) circle(d = 5.6, $fn = 12);
}

// Puts an arm that runs along z on top of the head.
module on_head(turn = 0) rotate(turn) translate([0, arm_end, top + extrusion_side / 2])
    rotate([-90, 0, 0]) children();

function lens_to_arm() = top - lens_tip;
function axis_to_arm() = arm_end;
