#include "games/domain/magic/gear.h"

#include <fmt/format.h>

#include <algorithm>

namespace fray::domain {
namespace {

const Ware& ware_of(const Rules& rules, const Possession& possession) {
  return rules.lore().wares.at(possession.thing);
}

const Tally* find_tally(Board board, int fighter, Score score, int about = nobody) {
  const auto found = std::ranges::find_if(board.state.tallies, [&](const Tally& tally) {
    return tally.bearer == fighter && tally.score == score && tally.about == about;
  });
  return found == board.state.tallies.end() ? nullptr : &*found;
}

int bounded(std::int64_t count) {
  return static_cast<int>(std::clamp<std::int64_t>(count, -most_of_an_item, most_of_an_item));
}

}  // namespace

Gear gear_of(const Build& build, const Shape& shape) {
  Gear gear;
  for (const Gear* list : {&build.belongings.gear, &shape.gear}) {
    for (const Possession& more : *list) {
      const auto same = std::ranges::find_if(
          gear, [&](const Possession& each) { return each.thing == more.thing && each.holds == more.holds; });
      if (same == gear.end()) {
        gear.push_back(more);
      } else {
        same->count = bounded(std::int64_t{same->count} + more.count);
      }
    }
  }
  std::erase_if(gear, [](const Possession& each) { return each.count <= 0; });
  return gear;
}

Gear gear_of(const Fighter& fighter) {
  return gear_of(fighter.profile->character->build, fighter.profile->shape);
}

Refs contents_of(const Rules& rules, const Possession& possession) {
  const Ref held = possession.holds;
  if (!held || rules[held].kind == Kind::element || rules[held].kind == Kind::status) return {};
  if (!ware_of(rules, possession).bare) return {held};
  Refs parts = rules[held].grants;
  std::erase_if(parts, [&](Ref part) {
    const Casting* casting = rules.lore().castings.of(part);
    return casting && casting->constant;
  });
  return parts;
}

int weight_of(const Rules& rules, const Gear& gear) {
  std::int64_t pounds = 0;
  for (const Possession& each : gear)
    pounds += std::int64_t{ware_of(rules, each).weight} * each.count / ware_of(rules, each).lot;
  return static_cast<int>(std::min<std::int64_t>(pounds, largest_number));
}

int gems_in(const Rules& rules, const Profile& profile, const Gear& gear) {
  int gems = 0;
  for (const auto& [ref, ware] : rules.lore().wares) {
    if (std::ranges::any_of(ware.inborn, [&](Ref bearer) { return profile.find(bearer) != nullptr; })) ++gems;
  }
  for (const Possession& each : gear) gems += rules[each.thing].kind == Kind::arcagem ? each.count : 0;
  return gems;
}

std::int64_t money_in(const Rules& rules, const Gear& gear) {
  std::int64_t copper = 0;
  for (const Possession& each : gear) copper += std::int64_t{ware_of(rules, each).worth} * each.count;
  return copper;
}

// A Rank 1 Resource is 10 gold, and each Rank is ten times the last.
std::int64_t price_by_rank(int rank) { return rank == 0 ? copper_in_gold : 10 * price_by_rank(rank - 1); }

std::int64_t price_of(const Rules& rules, Ref ware) {
  const Ware& rule = rules.lore().wares.at(ware);
  return rule.price > 0 ? rule.price : rule.worth > 0 ? rule.worth : price_by_rank(rules[ware].least_rank);
}

std::string coins_text(std::int64_t copper) {
  std::vector<std::string> parts;
  if (copper >= copper_in_gold || copper == 0)
    parts.push_back(fmt::format("{} gold", copper / copper_in_gold));
  if (copper % copper_in_gold >= 10) parts.push_back(fmt::format("{} silver", copper % copper_in_gold / 10));
  if (copper % 10 > 0) parts.push_back(fmt::format("{} copper", copper % 10));
  return fmt::format("{}", fmt::join(parts, ", "));
}

int score_of(Board board, int fighter, Score score) {
  const Tally* tally = find_tally(board, fighter, score);
  return tally ? tally->count : board[fighter].profile->character->build.belongings.scores[score];
}

void set_score(Fight& fight, int fighter, Score score, int value, int about) {
  if (about == nobody && score_of(fight, fighter, score) == value) return;
  std::erase_if(fight.state.tallies, [&](const Tally& tally) {
    return tally.bearer == fighter && tally.score == score && tally.about == about;
  });
  fight.state.tallies.push_back({.count = std::clamp(value, 0, largest_number),
                                 .score = score,
                                 .bearer = narrow(fighter),
                                 .about = narrow(about)});
}

int wealth_of(Board board, int fighter) {
  return board[fighter].profile->rank + (find_lasting(board, fighter, board.rules.lore().wealthy) ? 1 : 0);
}

int resource_of(Board board, int fighter) {
  return std::max(wealth_of(board, fighter) - score_of(board, fighter, Score::resource_spent), 0);
}

int faith_of(Board board, int fighter) {
  return std::max(score_of(board, fighter, Score::faith) - score_of(board, fighter, Score::faith_spent), 0);
}

int stored_mana(Board board, int fighter) {
  int mana = 0;
  for (const Held& held : board[fighter].profile->held) {
    if (board.rules[held.feature].kind == Kind::arcagem)
      mana += board.rules.lore().wares.at(held.feature).stores;
  }
  return mana == 0 ? 0 : std::max(mana - score_of(board, fighter, Score::blanks_spent), 0);
}

int influence_with(Board board, int fighter, int other, const std::string& others_name) {
  if (const Tally* tally = find_tally(board, fighter, Score::influence, other)) return tally->count;
  const auto& known = board[fighter].profile->character->build.belongings.influence;
  const auto found = known.find(fold(others_name));
  return found == known.end() ? board[other].profile->rank : found->second;
}

void add_gear(Fight& fight, int fighter, const Possession& change) {
  if (change.count == 0) return;
  auto& tallies = fight.state.tallies;
  auto tally = std::ranges::find_if(tallies, [&](const Tally& each) {
    return each.bearer == fighter && each.thing == change.thing && each.holds == change.holds;
  });
  if (tally == tallies.end())
    tally = tallies.insert(tally, {.thing = change.thing, .holds = change.holds, .bearer = narrow(fighter)});
  tally->count = bounded(std::int64_t{tally->count} + change.count);
  fight.context.tell({EventKind::note,
                      change.count > 0 ? "{fighter} gains {subject}: {amount}."
                                       : "{fighter} parts with {subject}: {amount}.",
                      fighter, nobody, fight.rules[change.thing].name(), std::abs(change.count)});
  refresh(fight.rules, fight.state, fighter);
}

void add_money(Fight& fight, int fighter, std::int64_t copper) {
  std::map<int, Ref, std::greater<>> coins;
  for (const auto& [ref, ware] : fight.rules.lore().wares) {
    if (ware.minted && ware.worth > 0) coins[ware.worth] = ref;
  }
  for (const auto& [worth, coin] : coins) {
    add_gear(fight, fighter, {coin, {}, bounded(copper / worth)});
    copper %= worth;
  }
}

void pay_money(Fight& fight, int fighter, std::int64_t copper) {
  Gear gear = gear_of(fight[fighter]);
  std::ranges::stable_sort(gear, {},
                           [&](const Possession& each) { return ware_of(fight.rules, each).worth; });
  for (const Possession& each : gear) {
    const int worth = ware_of(fight.rules, each).worth;
    if (worth == 0 || copper <= 0) continue;
    const int count = std::min(each.count, bounded((copper + worth - 1) / worth));
    add_gear(fight, fighter, {each.thing, each.holds, -count});
    copper -= std::int64_t{count} * worth;
  }
  if (copper < 0) add_money(fight, fighter, -copper);
}

bool spend_bullet(Fight& fight, int fighter) {
  const Profile& profile = *fight[fighter].profile;
  const auto loose = [&](const Possession& each) { return ware_of(fight.rules, each).ammunition; };
  if (std::ranges::none_of(profile.character->build.belongings.gear, loose) &&
      std::ranges::none_of(profile.shape.gear, loose))
    return true;
  const Gear gear = gear_of(fight[fighter]);
  if (std::ranges::any_of(gear, [&](const Possession& each) { return ware_of(fight.rules, each).endless; }))
    return true;
  const auto bullets = std::ranges::find_if(gear, loose);
  if (bullets != gear.end()) add_gear(fight, fighter, {bullets->thing, {}, -1});
  return bullets != gear.end();
}

}  // namespace fray::domain
