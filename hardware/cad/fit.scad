// Draws whatever clashes in an assembly. All is well if there is only the 1 mm cube,
// which is there because OpenSCAD will not export nothing.

include <bought.scad>
use <foot.scad>
use <head.scad>
use <pi_case.scad>
use <pod.scad>
$fn = 24;

assembly = "button_pod";
swivel = 29;  // of the arm, from straight across the table
shove = 0;  // pushes the bought parts out of place, to show that the check can fail

// Parts that rest on each other are parted by a nudge, so that touching is not clashing.
module lifted(nudges = 1) translate([0, 0, nudges * nudge]) children();

module clashes() for (a = [1:$children - 1], b = [0:a - 1]) intersection() {
    children(a);
    children(b);
}

module bought() translate([shove, 0, 0]) children();

translate([500, 0, 0]) cube(1);

if (assembly == "button_pod") clashes() {
    pod_base("buttons");
    lifted() on_deck("buttons") deck("buttons");
    bought() on_deck("buttons") lifted(2) deck_fittings("buttons");
    lifted() for (turn = [0, 30, 120]) on_cup("buttons", turn) cup_lid();
}
else if (assembly == "key_pod") clashes() {
    pod_base("keys");
    on_deck("keys") lifted() deck("keys");
    bought() {
        on_deck("keys") lifted(2) deck_fittings("keys");
        lifted() floor_fittings();
    }
    lifted() on_cup("keys", 30) cup_lid();
}
else if (assembly == "pressed_keys") clashes() {
    on_plinths(pressed = true) lifted(2) key_caps();
    union() {
        deck("keys");
        bought() deck_fittings("keys");
    }
}
else if (assembly == "head") clashes() {
    lifted() dish();
    diffuser();
    lifted(-1) for (open = [false, true]) shutter(open);
    lifted(-2) face_screw_heads();
    bought() {
        head_camera();
        head_ribbon();
        light_strip();
        light_plug();
    }
    lifted(2) for (turn = [-45, 0, 45]) on_head(turn) extrusion(100);
}
else if (assembly == "view") clashes() {
    bought() head_view();
    union() {
        dish();
        diffuser();
        shutter(open = true);
        face_screw_heads();
    }
}
// Here the clash is light from outside that reaches the window past the closed shutter.
else if (assembly == "closed_shutter") difference() {
    bought() slab(-1, -0.5) projection() difference() {
        slab(0.2, 0.4) circle(15);
        diffuser();
    }
    shutter();
}
else if (assembly == "pi_case") clashes() {
    tray();
    lifted() cover();
    lifted(2) arm_screw_heads();
    bought() lifted(2) {
        on_tray() for (model = [4, 5]) {
            pi_board();
            pi_sockets(model);
            pi_plugs(model);
        }
        on_tray() {
            hat();
            hat_wires();
        }
        case_ribbon();
        case_wires();
    }
}
else if (assembly == "foot") clashes() {
    foot();
    foot_screw_heads();
    bought() lifted() {
        pole(100);
        rotate(swivel) clamps();
    }
}
else assert(false, str("there is no assembly called ", assembly));
