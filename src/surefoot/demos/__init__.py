"""Small complete games, written with the public API alone. Each module holds a scene named after it."""

SUMMARIES = {
    "course": "Run, climb and stomp to the flag, over ice, conveyors, clouds, springs and lifts.",
    "boss": "Jump on a flying boss, or shoot it with lasers.",
    "bird": "Fly through a maze, gathering eggs and eating insects.",
    "joust": "Flap round a wrapped arena, where the higher rider wins.",
    "hills": "Race over hills, round a loop and along a ceiling.",
    "cavern": "Find a dash and a wall jump, and with them the way out of six rooms.",
}
