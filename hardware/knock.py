"""Whether the clamped mast stands a knock. Newtons and millimetres, so stresses are in MPa."""

from dataclasses import dataclass
from math import hypot, pi

from hardware.layouts import FOOT_MM, REACH_MM

KNOCK_N = 50
HEIGHT_MM = 650  # of the top of the arm
OWN_MOMENT = 8 * 200  # the head, the arm and the Pi weigh about 8 N, some 200 mm from the pole

CLAMP_N = 1000  # each: an M10 screw turned with 2 N m, by the usual torque / (0.2 x diameter)
CLAMPS_AT_MM = 38
FRICTION = 0.5  # of rubber on a dry table
RIM_MM = FOOT_MM[0] / 2 - 5  # it tips about a line just inside its edge

FLANGE_MM, BOSS_MM, SOCKET_DEPTH_MM = 14, 50, 60
TUBE_MM, TUBE_WALL_MM = 20, 2
BOLT_MM, BOLTS_APART_MM = 5, 20
ARM_MODULUS_MM3 = 650  # for bending, of a light 20 x 20 mm extrusion

ALUMINIUM_MPA = 130  # the proof stress of 6063-T5
PETG_MPA, PETG_ACROSS_LAYERS_MPA = 30, 15  # printed solid, and taken low


@dataclass(frozen=True)
class Check:
    load: float
    limit: float
    unit: str

    @property
    def margin(self) -> float:
        return self.limit / self.load


def checks(knock: float = KNOCK_N) -> dict[str, Check]:
    """Each way of failing, with the knock at the head and in the direction that is worst for it."""
    tipping, turning = knock * HEIGHT_MM + OWN_MOMENT, knock * REACH_MM
    pressing_down = turning + OWN_MOMENT
    grip = 2 * CLAMP_N

    # The rim pushes on the flange, taken as a beam no wider than the boss.
    flange = tipping / RIM_MM * (RIM_MM - BOSS_MM / 2) / (BOSS_MM * FLANGE_MM**2 / 6)
    boss = tipping / ((pi * BOSS_MM**4 / 64 - TUBE_MM**4 / 12) / (BOSS_MM / 2))
    # The pole prises the top third of its socket, which holds at two corners.
    corner = (BOSS_MM - hypot(TUBE_MM, TUBE_MM)) / 2
    socket = tipping / (SOCKET_DEPTH_MM * 2 / 3) / (2 * corner * SOCKET_DEPTH_MM / 3)

    # Bent across its diagonal, and twisted, by von Mises.
    inertia = (TUBE_MM**4 - (TUBE_MM - 2 * TUBE_WALL_MM) ** 4) / 12
    bending = tipping * hypot(TUBE_MM, TUBE_MM) / 2 / inertia
    shear = turning / (2 * (TUBE_MM - TUBE_WALL_MM) ** 2 * TUBE_WALL_MM)
    holes = pressing_down / BOLTS_APART_MM / (2 * BOLT_MM * TUBE_WALL_MM)

    return {
        "The foot lifts": Check(tipping / 1000, grip * RIM_MM / 1000, "N m"),
        "The foot turns": Check(turning / 1000, grip * FRICTION * CLAMPS_AT_MM / 1000, "N m"),
        "The flange cracks": Check(flange, PETG_MPA, "MPa"),
        "The socket snaps or splits": Check(boss + socket, PETG_ACROSS_LAYERS_MPA, "MPa"),
        "The pole bends": Check(hypot(bending, 3**0.5 * shear), ALUMINIUM_MPA, "MPa"),
        "Its bolt holes stretch": Check(holes, ALUMINIUM_MPA, "MPa"),
        "The arm bends": Check(pressing_down / ARM_MODULUS_MM3, ALUMINIUM_MPA, "MPa"),
    }
