"""Puts Surefoot and its peers through the same trials: tunnelling, overlaps, seams, gaps, hills and so on."""

import argparse

import trials
from peers import Missing, ask
from report import add_options, markdown, write_section

RIGS = {
    "Surefoot": "in_surefoot",
    "Hand-written": "by_hand",
    "pymunk": "in_pymunk",
    "Box2D 3": "in_box2d",
    "Arcade": "in_arcade",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    options = parser.parse_args()
    columns = {"Trial": list(trials.TRIALS)}
    for label, module in RIGS.items():
        try:
            apart = label == "Arcade"
            columns[label] = (
                ask(options.arcade_python, trials.__file__, module) if apart else trials.results(module)
            )
        except Missing as reason:
            print(f"Skipped {label}: {reason}.")
    table = markdown(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])
    print(table)
    if options.write_docs:
        if not columns.keys() >= RIGS.keys():
            raise SystemExit("The docs were left alone, since a peer was skipped.")
        write_section("correctness", table)


if __name__ == "__main__":
    main()
