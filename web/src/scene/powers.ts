import { api, view } from "../table/session";
import { useLoaded } from "../ui/loaded";

/** By game and action. Only its draft can tell, so each is asked once. */
const takesATarget = new Map<string, boolean>();

async function loadPowers(game: string, targeted: boolean) {
  const actions = (await api().draft({ picks: {} })).fields[0]?.choices.filter(({ closed }) => !closed) ?? [];
  const learn = async (action: string) => {
    const { fields } = await api().draft({ picks: { action } });
    takesATarget.set(
      `${game} ${action}`,
      fields.some(({ key }) => key === "target"),
    );
  };
  await Promise.all(actions.map(({ id }) => takesATarget.has(`${game} ${id}`) || learn(id)));
  return actions.filter(({ id }) => takesATarget.get(`${game} ${id}`) === targeted);
}

/** The GM's actions that are about one fighter, or those that are not. */
export function useGmPowers(targeted: boolean) {
  const { campaign, scene } = view.value;
  return (
    useLoaded(() => loadPowers(campaign.game, targeted), [scene.phase, scene.fighters.length]).value ?? []
  );
}
