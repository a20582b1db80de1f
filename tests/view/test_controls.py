import pygame
import pytest
from pygame.event import Event

from surefoot.view import Input
from surefoot.view.controls import Controls


def down(key):
    return Event(pygame.KEYDOWN, key=key)


def up(key):
    return Event(pygame.KEYUP, key=key)


def fed(*events, controls=None):
    controls = controls or Controls()
    for event in events:
        controls.feed(event)
    return controls


def test_a_tap_between_two_ticks_is_seen_once():
    controls = fed(down(pygame.K_SPACE), up(pygame.K_SPACE))
    assert [controls.read().jump for _ in range(3)] == [True, False, False]


def test_a_release_between_two_ticks_is_seen_too():
    controls = fed(down(pygame.K_x))
    controls.read()
    fed(up(pygame.K_x), down(pygame.K_x), controls=controls)
    assert [controls.read().action for _ in range(3)] == [False, True, True]


def test_a_button_is_held_until_all_of_its_keys_are_up():
    controls = fed(down(pygame.K_LEFT), down(pygame.K_a), up(pygame.K_LEFT))
    assert [controls.read().x for _ in range(2)] == [-1, -1]
    assert fed(down(pygame.K_RIGHT), controls=controls).read().x == 0


def test_requests_are_made_on_the_press_only():
    assert Controls().feed(down(pygame.K_r)) == "restart"
    assert Controls().feed(up(pygame.K_r)) is None


# What each layout types in these places. The rows are those of the keyboard.
PLACES = "QWERTYUIOP ASDFGHJKL ZXCVBNM"
LAYOUTS = {
    "us": "qwertyuiop asdfghjkl zxcvbnm",
    "russian": "йцукенгшщз фывапролд ячсмить",
    "french": "azertyuiop qsdfghjkl wxcvbn,",
    "german": "qwertzuiop asdfghjkl yxcvbnm",
    "dvorak": "',.pyfgcrl aoeuidhtn ;qjkxbm",
    "colemak": "qwfpgjluy; arstdhnei zxcvbkm",
    "neo": "xvlcwkhgfq uiaeosnrt üöäpzbm",
}
JUMP, ACTION = Input(jump=True), Input(action=True)
BY_PLACE = {"W": Input(y=-1), "A": Input(x=-1), "S": Input(y=1), "D": Input(x=1)}
BY_PLACE |= {"Z": JUMP, "K": JUMP, "X": ACTION, "J": ACTION}


def on_layout(layout, place, kind=pygame.KEYDOWN):
    letter = LAYOUTS[layout][PLACES.index(place)]
    return Event(kind, key=ord(letter), scancode=getattr(pygame, f"KSCAN_{place}"))


@pytest.mark.parametrize(
    ("layout", "others"),
    [
        ("us", {"R": "restart", "P": "pause"}),
        ("russian", {"R": "restart", "P": "pause"}),
        ("french", {"R": "restart", "P": "pause"}),
        ("german", {"R": "restart", "P": "pause", "Y": JUMP}),
        ("dvorak", {"O": "restart", "R": "pause", "B": ACTION, "C": ACTION, "V": JUMP}),
        ("colemak", {"R": "pause", "Y": ACTION, "N": JUMP}),
        ("neo", {"K": "restart", "V": "pause", "Q": ACTION, "Y": JUMP, "B": JUMP}),
    ],
)
def test_what_each_letter_key_does(layout, others):
    effects = {}
    for place in PLACES.replace(" ", ""):
        controls = Controls()
        effect = controls.feed(on_layout(layout, place)) or controls.read()
        if effect != Input():
            effects[place] = effect
    assert effects == BY_PLACE | others


def test_a_key_is_let_go_though_the_layout_changed_while_it_was_held():
    controls = fed(on_layout("us", "D"), on_layout("russian", "D", pygame.KEYUP))
    assert [controls.read().x for _ in range(2)] == [1, 0]


def test_other_keys_go_by_meaning():
    assert (
        Controls().feed(Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_CAPSLOCK)) == "quit"
    )
    assert Controls().feed(Event(pygame.KEYDOWN, key=pygame.K_F5, scancode=pygame.KSCAN_F5)) == "restart"


def test_an_event_with_an_unknown_scancode_goes_by_its_letter():
    assert fed(Event(pygame.KEYDOWN, key=pygame.K_a, scancode=0)).read().x == -1


def test_a_stick_has_a_dead_zone_and_a_partial_tilt():
    def tilted(value):
        return fed(Event(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=0, value=value)).read().x

    assert [tilted(value) for value in (3000, 18000, -18000, -32768)] == [0, 0.5, -0.5, -1]


def test_a_pad_and_the_keyboard_work_together():
    press = Event(pygame.CONTROLLERBUTTONDOWN, instance_id=0, button=pygame.CONTROLLER_BUTTON_A)
    assert fed(press, down(pygame.K_DOWN)).read() == Input(y=1, jump=True)


def test_unplugging_a_pad_lets_go_of_everything():
    controls = fed(
        Event(pygame.JOYHATMOTION, instance_id=3, hat=0, value=(0, 1)),
        Event(pygame.JOYAXISMOTION, instance_id=3, axis=0, value=1.0),
        Event(pygame.JOYBUTTONDOWN, instance_id=3, button=0),
    )
    assert controls.read() == Input(x=1, y=-1, jump=True)
    assert fed(Event(pygame.JOYDEVICEREMOVED, instance_id=3), controls=controls).read() == Input()
