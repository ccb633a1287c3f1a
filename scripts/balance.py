#!/usr/bin/env python3
"""Writes docs/balance-GAME.md for each game from the lab's results. Usage: scripts/balance.py [PROGRAM]"""
import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "build/fray"


def ask(*words: str) -> Any:
    return json.loads(subprocess.run([PROGRAM, *words, "--json"], capture_output=True, text=True, check=True).stdout)


def table(columns: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [columns, ["---"] * len(columns), *rows])


def section(title: str, command: str, *parts: str) -> str:
    return "\n".join([f"## {title}\n", f"`fray {command}`\n", *parts])


def study(title: str, command: str, shown: int = 0) -> str:
    report = ask(*shlex.split(command))
    found = report["tables"][shown]
    rows = [[cell["text"] for cell in row] for row in found["rows"]]
    best = [build for build in report["builds"] if build["name"].endswith(" 1")]
    builds = [f"{build['name']}: `{json.dumps(build['document'])}`\n" for build in best]
    return section(title, command, table(found["columns"], rows), *builds, " ".join(report["notes"]) + "\n")


def outcome(result: Any, side: str) -> list[str]:
    chances = (result["win"][side], result["timeout"])
    return [*(f"{100 * chance:.1f}%" for chance in chances), f"{result['mean_rounds']:.1f}"]


def house_rules(game: str, path: str, side: str, tactic: str) -> str:
    command = f"sim {path} --set tactic={tactic} --fights 10000 --seed 1"
    book = outcome(ask(*command.split()), side)
    rows, idle = [["The book", *book]], []
    for option in (entry for entry in ask("rules", game) if entry["kind"] == "option"):
        for change in (f"{option['id']}={value}" for value in option["fields"]["values"][1:]):
            changed = outcome(ask(*command.split(), "--set", change), side)
            if changed == book:
                idle.append(f"`{change}`")
            else:
                rows.append([f"`{change}`", *changed])
    note = f"Margins are within 1 point. These change nothing in this fight: {', '.join(idle)}.\n"
    return section("What each house rule does", f"{command} --set OPTION=VALUE",
                   table(["Rule", f"Win for {side}", "Timeout", "Rounds"], rows), note)


def never_chosen(game: str) -> str:
    command = "sim FILE --set tactic=smart --breakdown --fights 200 --seed 1"
    offered: dict[str, list[int]] = {}
    for path in sorted(Path(f"content/{game}/examples/encounters").glob("*.toml")):
        for member in ask(*command.replace("FILE", str(path)).split())["breakdown"]:
            for plan, uses in member["plans"].items():
                offered.setdefault(plan, []).append(uses)
    idle = sorted(plan for plan, uses in offered.items() if len(uses) >= 4 and not any(uses))
    used = sorted((-sum(map(bool, uses)), plan, len(uses)) for plan, uses in offered.items() if any(uses))
    return section("What smart takes, and what it never does", command,
                   "Over each ready-made encounter. A fighter who follows no plan makes its plain attack.\n",
                   table(["Plan", "Fighters who took it", "Of those who had it"],
                         [[plan, str(-count), str(had)] for count, plan, had in used[:10]]),
                   f"Had by four fighters or more and taken by none: {'; '.join(idle)}.\n")


def untouchable() -> str:
    command = "sim bench/fights/ua-dexterity.toml --set Terra.dexterity=N --breakdown --fights 10000 --seed 1"
    rows = []
    for dexterity in (9, 10, 11):
        terra = ask(*command.replace("=N", f"={dexterity}").split())["breakdown"][0]
        rows.append([str(dexterity), f"{terra['damage_taken'] / 10000:.2f}"])
    return section("Can the printed creatures hit Dexterity 11 in clothes?", command,
                   table(["Dexterity", "Mean damage taken from all four at once"], rows))


def duel_lengths() -> str:
    command = ("sim bench/fights/domain-duel.toml --set Isolde.lineage=hob --set Isolde.weapon.kind=large-weapon "
               "--set Brann.rank=N --set Isolde.rank=N --fights 20000 --seed 1")
    rows = []
    for rank in range(1, 6):
        words = command.replace("=N", f"={rank}").split()
        rows.append([str(rank), *outcome(ask(*words), "Red")[1:], *outcome(ask(*words, "--set", "preset=brisk"), "Red")[1:]])
    return section("How long is a duel of unarmored Warriors?", command,
                   table(["Rank", "Timeout", "Rounds", "Timeout with `brisk`", "Rounds with `brisk`"], rows))


def write(game: str, name: str, sections: list[str]) -> None:
    opening = f"# Balance in {name}\n\nWritten by `./run balance`. [For designers](designers.md) gives the methods and their limits.\n"
    Path(f"docs/balance-{game}.md").write_text("\n".join([opening, *sections]))


write("urban-animal", "Urban Animal", [
    untouchable(),
    study("What dominates, and where fights stall", "search urban-animal --pick mastery=1 --seed 1"),
    study("Which second level is best?", "tournament --game urban-animal --pick mastery=2 --set tactic=smart --seed 1 "
          "--vary level-2=chimera,assassin,philosopher,poisoner,sharp-shooter,street-fighter,tactician", 1),
    never_chosen("urban-animal"),
    house_rules("urban-animal", "content/urban-animal/examples/encounters/sample.toml", "Heroes", "smart"),
])
write("domain", "Domain", [
    duel_lengths(),
    study("What dominates, and where fights stall", "search domain --pick rank=1 --seed 1"),
    study("Each Calling at each Rank", "tournament --game domain --vary callings=warrior,expert,mage --vary rank=1..5 "
          "--fights 400 --seed 1", 1),
    study("Each Calling at Rank 1, using all that it has", "tournament --game domain --vary callings=warrior,expert,mage "
          "--pick rank=1 --set tactic=smart --fights 400 --seed 1"),
    never_chosen("domain"),
    house_rules("domain", "bench/fights/domain-duel.toml", "Red", "basic"),
])
