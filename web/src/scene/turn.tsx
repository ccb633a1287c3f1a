import { Hand, Hourglass, X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { FighterCard, Picks } from "../api/types";
import { Portrait } from "../characters/portrait";
import { openTurn } from "../map/moves";
import { command, view } from "../table/session";
import { Button } from "../ui/controls";
import { ActionForm, useAction } from "./action-form";
import { actingFor, playerOf, sideColours } from "./fighters";

function titleOf({ name, awaited }: FighterCard) {
  if (!awaited) return name;
  return view.value.scene.phase === "gathering" ? `${name} declares` : `${name}'s turn`;
}

function Turn({ fighter }: { fighter: FighterCard }) {
  const drafting = useAction(fighter.id);
  useLayoutEffect(() => {
    openTurn.value = { fighter: fighter.id, drafting };
    return () => {
      openTurn.value = undefined;
    };
  });
  const release = () => {
    actingFor.value = undefined;
  };
  const submit = async (picks: Picks, overrule: boolean) => {
    if (await command("act", { fighter: fighter.id, moment: fighter.moment, picks, overrule })) release();
  };
  const declares = fighter.awaited && view.value.scene.phase === "gathering";
  return (
    <section class="card stack turn" aria-label="Action" data-side={sideColours()(fighter.side)}>
      <div class="row nowrap">
        <Portrait name={fighter.name} image={fighter.portrait} />
        <h2 class="grow">{titleOf(fighter)}</h2>
        {actingFor.value && <Button icon={X} look="quiet" label="Put this away" onClick={release} />}
      </div>
      <ActionForm drafting={drafting} verb={declares ? "Declare" : undefined} submit={submit} />
    </section>
  );
}

function Waiting({ awaited }: { awaited: FighterCard[] }) {
  const { gm, scene } = view.value;
  const actFor = (fighter: FighterCard) => {
    actingFor.value = fighter.id;
  };
  if (awaited.length === 0 && gm && !scene.waiting_for) return null;
  return (
    <div class="card stack tight">
      {(awaited.length === 0 || scene.waiting_for) && (
        <p class="row nowrap muted">
          <Hourglass size={17} /> Waiting for {scene.waiting_for ?? "the GM"}
        </p>
      )}
      {!scene.waiting_for &&
        awaited.map((fighter) => (
          <div key={fighter.id} class="row nowrap">
            <Hourglass size={17} class="muted" />
            <p class="grow">
              Waiting for <b>{fighter.name}</b> <span class="muted">{playerOf(fighter)?.name}</span>
            </p>
            {(gm || fighter.yours) && (
              <Button icon={Hand} label={`Act for ${fighter.name}`} onClick={() => actFor(fighter)}>
                Act
              </Button>
            )}
          </div>
        ))}
    </div>
  );
}

/** The action that this seat is choosing, and whom else the table waits for. */
export function Turns() {
  const { gm, scene } = view.value;
  const fighting = scene.phase === "turns" || scene.phase === "gathering";
  const awaited = scene.fighters.filter((fighter) => fighter.awaited);
  const atLeisure = !gm && scene.phase === "party";
  const acting = scene.waiting_for
    ? undefined
    : (scene.fighters.find((fighter) => fighter.id === actingFor.value) ??
      (atLeisure ? scene.fighters : awaited).find((fighter) => fighter.yours));
  const others = awaited.filter((fighter) => fighter !== acting);
  return (
    <>
      {acting && <Turn key={`${acting.id} ${acting.moment}`} fighter={acting} />}
      {(scene.waiting_for || (fighting && (!acting || (gm && others.length > 0)))) && (
        <Waiting awaited={others} />
      )}
    </>
  );
}
