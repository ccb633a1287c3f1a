#include <algorithm>

#include "games/domain/magic/casting.h"
#include "games/domain/magic/gear.h"
#include "games/domain/magic/riding.h"

namespace fray::domain {
namespace {

Ref first_of(const Effect& effect) { return effect.what.listed.empty() ? Ref() : effect.what.listed.front(); }

// The strongest spell on the subject, with a Logic Roll against its Rank.
void dispel(Fight& fight, const Cause& cause, int subject) {
  if (fight[subject].flags.has(Flag::dusted)) return;
  std::optional<Lasting> strongest;
  for (const Lasting& lasting : fight.state.effects) {
    if (lasting.bearer == subject && lasting.spell && (!strongest || lasting.rank > strongest->rank))
      strongest = lasting;
  }
  if (!strongest) return fight.context.tell({EventKind::note, "No spell lies on {fighter}.", subject});
  if (cause.user < 0 ||
      !saves(fight, cause.user, {{Skill::logic}, Versus::rank}, cause_of(*strongest), {}, "Dispel"))
    return;
  end_where(fight, [&](const Lasting& lasting) {
    return lasting.bearer == subject && lasting.spell && lasting.feature == strongest->feature;
  });
}

void shatter(Fight& fight, const Cause& cause, int subject) {
  end_where(fight, [&](const Lasting& lasting) {
    return lasting.sustained && lasting.spell && lasting.rank <= cause.rank &&
           (lasting.bearer == subject || lasting.source == subject);
  });
}

// Each Arcagem whose Integrity the damage reaches.
void unmake(Fight& fight, int subject, int damage) {
  for (const Possession& each : gear_of(fight[subject])) {
    const Feature& gem = fight.rules[each.thing];
    const bool breaks =
        gem.kind == Kind::arcagem && damage >= fight.rules.constants.item_integrity * gem.least_rank;
    if (breaks && fight.rules.options.integrity != Integrity::off)
      add_gear(fight, subject, {each.thing, each.holds, -each.count});
  }
}

// Injuries to limbs stay.
void remedy(Fight& fight, int subject) {
  cure(fight, subject, fight.rules.known.bleed);
  end_where(fight, [&](const Lasting& lasting) {
    const Persistence& kind = fight.rules[lasting.feature].lasting;
    return lasting.bearer == subject && kind.harmful && !lasting.zoned &&
           !(kind.injury && !kind.on_part.empty());
  });
}

void revive(Fight& fight, int subject, int points) {
  if (!is_dead(fight[subject]) || fight[subject].flags.has(Flag::dusted)) return;
  for (const Vital vital : {Vital::health, Vital::stamina}) heal(fight, subject, vital, points);
}

// With no layout it lies on everyone.
void cover(Fight& fight, Ref ground, Square centre, int radius) {
  const auto corner = [&](int sign) {
    return Square{narrow(centre.x + sign * radius), narrow(centre.y + sign * radius)};
  };
  if (fight.mapped()) fight.state.zones.push_back(zone_between(ground, corner(-1), corner(1)));
  for (int fighter = 0; fighter < fight.count(); ++fighter) {
    if (fight.mapped()) enter_zones(fight, fighter);
    if (!fight.mapped() && fight[fighter].presence <= Presence::yielded) inflict(fight, fighter, ground, {});
  }
}

// It lifts once nobody keeps the spell up.
void uncover(Fight& fight, Ref ground, Ref spell) {
  if (std::ranges::count(fight.state.effects, spell, &Lasting::feature) > 0) return;
  std::erase_if(fight.state.zones, [&](const Zone& zone) { return zone.feature == ground; });
  for (int fighter = 0; fighter < fight.count(); ++fighter) {
    cure(fight, fighter, ground);
    enter_zones(fight, fighter);
  }
}

}  // namespace

bool can_raise(Board board, int fighter, const Effect& effect) {
  const auto serves = [&](const Fighter& other) {
    return other.summoner == fighter && other.creature == first_of(effect) && !other.out;
  };
  return std::ranges::count_if(board.state.fighters, serves) < board[fighter].profile->rank;
}

void apply_magic(Fight& fight, const Effect& effect, const Cause& cause, int subject, int amount) {
  const Ref what = first_of(effect);
  switch (effect.verb) {
    case Verb::dispel: return dispel(fight, cause, subject);
    case Verb::shatter: return shatter(fight, cause, subject);
    case Verb::unmake: return unmake(fight, subject, amount);
    case Verb::remedy: return remedy(fight, subject);
    case Verb::revive: return revive(fight, subject, amount);
    case Verb::recharge:
      return set_score(fight, subject, Score::blanks_spent,
                       score_of(fight, subject, Score::blanks_spent) - amount);
    case Verb::throttle: return go_at_full_speed(fight, subject, cause.square);
    case Verb::ride: return cause.user < 0 ? void() : ride(fight, cause.user, subject);
    default: break;
  }
  if (!what) return;
  if (effect.verb == Verb::raise && fight.rules[what].kind == Kind::creature &&
      can_raise(fight, subject, effect))
    summon(fight, subject, what, 1);
  if (effect.verb == Verb::entomb)
    inflict(fight, subject, what, cause, std::clamp(amount, 1, 365) * rounds_a_day);
  if (effect.verb == Verb::cover) cover(fight, what, cause.square, std::clamp(amount, 0, Square::farthest));
  if (effect.verb == Verb::uncover) uncover(fight, what, cause.feature);
}

void wear_barrier(Fight& fight, int fighter, int power) {
  const int blocked = std::min(power, number(fight, fighter, Number::block));
  const auto is_barrier = [&](const Lasting& lasting) {
    return lasting.bearer == fighter &&
           fight.rules[lasting.feature].lasting.modifiers.flags.has(Flag::warded);
  };
  for (Lasting& lasting : fight.state.effects) {
    if (is_barrier(lasting)) lasting.amount = narrow(lasting.amount - blocked);
  }
  end_where(fight, [&](const Lasting& lasting) { return is_barrier(lasting) && lasting.amount <= 0; });
}

}  // namespace fray::domain
