"""The two networks. OpenCV is twice as quick on multiples of 32 channels."""

from torch import Tensor, nn
from torch.nn import functional

from spoof_vision.counting.squares import Holds, Map


class SweepNet(nn.Module):
    """Maps a whole pad."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 32, 6, 4, 1, bias=False), nn.BatchNorm2d(32)
        self.near, self.nearer = _conv(32, 64, stride=2), _conv(64, 64)
        self.far, self.further = _conv(64, 64, stride=2), _conv(64, 64)
        self.cells = nn.Sequential(_conv(64, 64, size=1), nn.Conv2d(64, 4 * len(Map), 1))
        self.whole = nn.Sequential(_conv(64, 32, stride=2), nn.Conv2d(32, 3, 4))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        near = self.near(self.bn1(self.conv1(x)).relu())
        near = near + self.nearer(near)
        far = self.far(near)
        far = far + self.further(far)
        return self.cells(near + functional.interpolate(far, scale_factor=2.0)), self.whole(far)


class DiscNet(nn.Module):
    """Says how many discs lie in the middle of a window."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 32, 4, 2, 1, bias=False), nn.BatchNorm2d(32)
        self.rest = nn.Sequential(
            *(_conv(32, 32, stride=2), _conv(32, 32)),
            *(_conv(32, 64, stride=2), _conv(64, 64)),
            *(_conv(64, 64, stride=2), nn.Conv2d(64, len(Holds), 4)),
        )

    def forward(self, x: Tensor) -> Tensor:
        holds: Tensor = self.rest(self.bn1(self.conv1(x)).relu())
        return holds


def _conv(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    conv = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))
