import pygame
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
