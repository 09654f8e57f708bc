"""Seeded rubbish for both parsers."""


def spoil(line, dice):
    """One to three bytes changed, lost, added or repeated; or the line cut short."""
    spoilt = bytearray(line)
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(spoilt) or 1)
        byte = dice.choice([dice.randbytes(1), bytes([dice.choice(b"$*,\n\r\x000Ff")])])
        match dice.randrange(5):
            case 0:
                spoilt[at : at + 1] = byte
            case 1:
                del spoilt[at : at + 1]
            case 2:
                spoilt[at:at] = byte
            case 3:
                spoilt[at:at] = spoilt[at : at + 1] * dice.randint(1, 80)
            case _:
                del spoilt[at:]
    return bytes(spoilt)
