#!/usr/bin/env python3
"""Measures each Urban Animal animal against the ready-made characters, and prints a Markdown table."""
import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CONTENT = Path(__file__).resolve().parent.parent / "content" / "urban-animal"
FRAY = sys.argv[1] if len(sys.argv) > 1 else "build/fray"
BY_MASTERY = {1: "terra", 2: "raidoth", 3: "mara", 4: "oskar", 5: "ilse"}


def character(mastery):
    return f"file = {json.dumps(str(CONTENT / 'examples' / 'characters' / f'{BY_MASTERY[mastery]}.toml'))}"


def chance(mastery, opponent):
    """The percentage of fights in which the opponent beats the ready-made character."""
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as fight:
        fight.write(f'game = "urban-animal"\n[[fighter]]\nside = "Hero"\n{character(mastery)}\n'
                    f'[[fighter]]\nside = "Animal"\n{opponent}\n')
        fight.flush()
        done = subprocess.run([FRAY, "sim", fight.name, "--json", "--fights", "20000", "--seed", "7"],
                              stdout=subprocess.PIPE, check=True)
    return round(100 * json.loads(done.stdout)["win"]["Animal"])


def as_form(name, tier):
    """A chimera spends its first action on the change. Tier 1 fights as a swarm, and tier 2 needs level 3."""
    plan = json.dumps(f"Become {name} swarm" if tier == 1 else f"Become {name}")
    changer = 2 if tier == 1 else max(tier, 3)
    return chance(max(tier, 2), f"{character(changer)}\nmain-form = {json.dumps(name)}\ntactic = [{{ do = {plan} }}]")


animals = {}
for path in [CONTENT / "creatures.toml", *sorted(CONTENT.glob("packs/fray/animals-*.toml"))]:
    for key, block in tomllib.loads(path.read_text())["creature"].items():
        if "tier" in block and not block.get("unmorphable"):
            animals[key.replace("-", " ").capitalize()] = block

print("| Tier | Animal | AC | Health | Wins as a foe | Wins as a form |\n|--:|---|--:|--:|--:|--:|")
for name, block in sorted(animals.items(), key=lambda animal: (animal[1]["tier"], animal[0])):
    tier = block["tier"]
    foe = chance(tier, f"creature = {json.dumps(name)}\ncount = {4 if tier == 1 else 1}")
    print(f"| {tier} | {name} | {block['armor-class']} | {block['health']} | {foe}% | {as_form(name, tier)}% |")
