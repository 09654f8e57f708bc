// The pictures in the build guide.

include <bought.scad>
use <foot.scad>
use <head.scad>
use <pi_case.scad>
use <pod.scad>
$fn = 48;

view = "pods";

body = "#3f7f6f";
trim = "#d9b36a";
white = "#f4f1e8";
metal = "#b8bcc2";

module paint(colour) color(colour) render(convexity = 8) children();

module pod(kind, apart = 0) {
    paint(body) pod_base(kind);
    if (kind == "keys") floor_fittings();
    on_cup(kind, apart ? 130 : 0) paint(trim) cup_lid();
    translate([0, 0, apart]) on_deck(kind) {
        paint(trim) deck(kind);
        deck_fittings(kind);
        if (kind == "buttons") color("black") translate([0, 0, 0.05]) button_legends();
        if (kind == "keys") translate([0, 0, apart / 3]) on_plinths() {
            paint(white) key_caps();
            color("black") slab(12.5, 12.9) cap_legends();
        }
    }
}

module head(open = true) {
    paint(white) dish();
    color("seagreen") head_camera();
    color("gold") light_strip();
    paint("white") diffuser();
    paint("crimson") shutter(open);
    color("dimgrey") face_screw_heads();
}

module pi_case(apart = 0) {
    paint(trim) tray();
    on_tray() {
        color("seagreen") pi_board();
        color(metal) pi_sockets(4);
        color("royalblue") hat();
    }
    translate([0, 0, apart]) paint(body) cover();
}

module clamped_foot(pole_length, swivel = 29, top = 30) {
    paint(body) foot();
    color("black") foot_rubber();
    color("dimgrey") foot_screw_heads();
    paint(metal) pole(pole_length);
    rotate(swivel) {
        color("firebrick") clamps(grip = 16 + top + 6);
        translate([0, 0, -table_to_foot() - top]) {
            color("burlywood") block([-130, -130, 0], [130, 53, top]);
            color("saddlebrown") block([-60, -25, -6], [60, 25, 0]);
        }
    }
}

module mast(lens_height = 600, reach = 340) {
    arm_z = lens_height + lens_to_arm();
    translate([0, reach, 0]) {
        translate([0, 0, table_to_foot()]) clamped_foot(arm_z - table_to_foot() - foot_to_pole());
        for (x = [-12, 10]) translate([x, 0, arm_z]) rotate([90, 0, 90]) color("dimgrey") slab(0, 2)
            polygon([[10, 20], [-50, 20], [-50, 0], [-10, -40], [10, -40]]);
        translate([0, -120, arm_z + extrusion_side]) rotate(90) on_arm() pi_case();
    }
    translate([0, 0, lens_height - 1.5]) {
        head();
        on_head() paint(metal) extrusion(reach - axis_to_arm() + extrusion_side / 2);
    }
}

if (view == "pods") {
    translate([-62, 0, 0]) pod("buttons");
    translate([62, 0, 0]) pod("keys");
}
else if (view == "pods_apart") {
    translate([-70, 0, 0]) pod("buttons", apart = 105);
    translate([70, 0, 0]) pod("keys", apart = 105);
}
else if (view == "head") rotate([0, 180, 0]) {
    translate([175, 0, 0]) {
        paint(white) dish();
        color("seagreen") head_camera();
        color("gold") light_strip();
    }
    head(open = true);
    translate([-175, 0, 0]) head(open = false);
}
else if (view == "pi_case") pi_case(apart = 48);
else if (view == "clamp") clamped_foot(130);
else if (view == "mast") mast();
else assert(false, str("there is no view called ", view));
