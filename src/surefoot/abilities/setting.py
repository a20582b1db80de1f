"""A number that tunes an ability, as `Ability.setting` declares it."""

from typing import Any

from surefoot.model import checks

LARGEST_SETTING = 1e9  # far past any use, and far short of overflowing a speed


class Setting:
    """A number of 0 or more, checked whenever it is set."""

    def __init__(self, default: float, is_in_px: bool) -> None:
        self.default = default
        self.is_in_px = is_in_px

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.__doc__ = f"A setting; {self.default:g} by default{', for 16 px tiles' * self.is_in_px}."

    def __get__(self, ability: Any, owner: object = None) -> Any:
        return self if ability is None else vars(ability)[self.name]

    def __set__(self, ability: Any, value: Any) -> None:
        number = checks.not_negative(value, self.name)
        if number > LARGEST_SETTING:
            raise ValueError(f"{self.name} must be at most {LARGEST_SETTING:,.0f}, not {number:g}")
        vars(ability)[self.name] = number


def settings_of(kind: type) -> dict[str, Setting]:
    members = (member for base in reversed(kind.__mro__) for member in vars(base).items())
    return {name: member for name, member in members if isinstance(member, Setting)}
