"""What the table says about where its sound goes."""

USUAL_OUTPUT = "the computer's usual output"
HEADPHONE_SOCKET = "the headphone socket"
IF_SILENT = "If you hear nothing, choose another speaker under Sound on the landlord's page."
PLUG_IT_IN = "Plug it in, or choose another speaker under Sound on the landlord's page."


def television(port: int) -> str:
    return f"the screen on HDMI {port}"


def playing(output: str, *, voice: bool) -> str:
    return f"{'tones and a voice' if voice else 'tones, but no voice'}, through {output}"


def standing_in(chosen: str, output: str) -> str:
    return f"{chosen} cannot be used, so sound goes through {output}"
