#include <fmt/format.h>

#include <algorithm>

#include "games/domain/legality.h"
#include "games/domain/magic/offers.h"
#include "games/domain/sheet.h"

namespace fray::domain {
namespace {

// A free pick among this few is a field of its own.
constexpr std::size_t few = 4;

std::string first_sentence(const std::string& summary) {
  return summary.substr(0, std::min(summary.find(". "), summary.size() - 1) + 1);
}

class Builder {
 public:
  Builder(const Rules& rules, Draft& draft, const Node& start) : rules_(rules), draft_(draft), made_(start) {
    Reading ignored;
    old_ = read_build(rules, ignored.open(start));
    unasked_ = old_.picks;
    build_.outfits = old_.outfits;
    build_.persona = old_.persona;
  }

  Node build() {
    draft_.group("Basics");
    made_.set("name", Node::of(draft_.text("name", "Name", old_.name.empty() ? "Adventurer" : old_.name)));
    if (made_.find("creature") || made_.find("vehicle") || ask_monster(rules_, draft_, old_, made_))
      return made_;
    ask_basics();
    ask_callings();
    draft_.group("Abilities");
    ask_abilities(build_.picks, unasked_, "");
    ask_details();
    ask_persona();
    ask_gear();
    ask_belongings(rules_, draft_, old_, build_, made_);
    write_lists(made_, build_.picks, false);
    for (const Breach& breach : check_build(rules_, build_, profile())) {
      if (breach.severity != Severity::note) draft_.refuse({"illegal", breach.problem, breach.key});
    }
    return made_;
  }

 private:
  Profile profile() const { return derive_profile(rules_, build_, {.persona = in_persona_}); }

  Choice choice(Ref ref, std::string closed = {}) const {
    const Entry& entry = *rules_[ref].entry;
    return {entry.id, entry.name, first_sentence(entry.summary), std::move(closed)};
  }

  template <class WhyNot>
  std::vector<Choice> choices(const Refs& refs, WhyNot why_not) const {
    std::vector<Choice> all;
    all.reserve(refs.size());
    for (const Ref ref : refs) {
      all.push_back(choice(ref, why_not(ref)));
      const auto same = [&](const Choice& other) { return other.id == all.back().id; };
      if (std::ranges::count_if(all, same) > 1) all.back().id = rules_.path(ref);
    }
    return all;
  }

  static std::string open(Ref /*ref*/) { return {}; }

  Refs playable(Kind kind) const {
    Refs refs = rules_.all(kind);
    std::erase_if(refs, [&](Ref ref) { return !rules_[ref].playable || rules_[ref].costless; });
    return refs;
  }

  // `none` labels the choice of nothing, if there is one.
  template <class WhyNot>
  Ref one(const std::string& key, std::string label, Refs refs, Ref old, const char* none, WhyNot why_not) {
    if (old && std::ranges::count(refs, old) == 0) refs.push_back(old);
    std::vector<Choice> all = choices(refs, why_not);
    if (none || refs.empty()) {
      refs.insert(refs.begin(), Ref());
      all.insert(all.begin(), {"none", none ? none : "None"});
    }
    return refs[draft_.pick(key, std::move(label), std::move(all),
                            static_cast<int>((std::ranges::find(refs, old) - refs.begin()) % refs.size()))];
  }

  template <class WhyNot>
  Refs several(const std::string& key, const std::string& label, Refs refs, const Refs& old, int most,
               WhyNot why_not) {
    std::vector<int> suggested;
    for (const Ref ref : old) {
      if (std::ranges::count(refs, ref) == 0) refs.push_back(ref);
      const int index = static_cast<int>(std::ranges::find(refs, ref) - refs.begin());
      if (std::ranges::count(suggested, index) == 0) suggested.push_back(index);
    }
    Refs picked;
    for (const int index : draft_.picks(key, fmt::format("{} (up to {})", label, most),
                                        choices(refs, why_not), most, suggested))
      picked.push_back(refs[index]);
    return picked;
  }

  void write(Node& table, std::string_view key, Ref ref) const {
    if (ref) table.set(key, Node::of(rules_[ref].entry->id));
    if (!ref) table.erase(key);
  }

  // An id is enough unless another kind that the key takes has it too.
  void write(Node& table, std::string_view key, const Refs& refs) const {
    std::vector<std::string> ids;
    for (const Ref ref : refs) {
      const Feature& feature = rules_[ref];
      const auto shadows = [&](Kind kind) {
        return kind != feature.kind && rules_.find(kind, feature.entry->id);
      };
      const bool shadowed = key == "abilities" ? feature.kind != Kind::ability &&
                                                     (shadows(Kind::ability) || shadows(Kind::subtrait) ||
                                                      shadows(Kind::lineage_ability))
                                               : feature.kind == Kind::status && shadows(Kind::element);
      ids.push_back(shadowed ? rules_.path(ref) : feature.entry->id);
    }
    if (ids.empty()) table.erase(key);
    if (!ids.empty()) table.set(key, Node::list(ids));
  }

  Refs listed_under(const ListKey& list, const Refs& picks) const {
    Refs listed;
    std::ranges::copy_if(picks, std::back_inserter(listed),
                         [&](Ref pick) { return list_key_of(rules_[pick].kind).key == list.key; });
    return listed;
  }

  void write_lists(Node& table, const Refs& picks, bool slots_only) const {
    for (const ListKey& list : list_keys) {
      if (list.costs_slots || !slots_only) write(table, list.key, listed_under(list, picks));
    }
  }

  std::string too_early(Ref ref) const {
    return rules_[ref].least_rank > build_.rank ? fmt::format("It needs Rank {}.", rules_[ref].least_rank)
                                                : "";
  }

  void ask_basics() {
    build_.rank = draft_.number("rank", "Rank", 1, std::max(highest_player_rank, old_.rank), old_.rank);
    made_.set("rank", Node::of(build_.rank));
    const Ref usual = old_.lineage ? old_.lineage : rules_.find(Kind::lineage, "human");
    build_.lineage = one("lineage", "Lineage", playable(Kind::lineage), usual, nullptr,
                         [&](Ref ref) { return too_early(ref); });
    write(made_, "lineage", build_.lineage);
    if (build_.rank >= highest_player_rank)
      build_.domain =
          draft_.text("domain", "Domain: a rule that holds for a mile around you (it takes one ability slot)",
                      old_.domain);
    if (build_.domain.empty()) made_.erase("domain");
    if (!build_.domain.empty()) made_.set("domain", Node::of(build_.domain));
  }

  // A list whose entries cost no slot. `random` takes from `fewest` to `usually`.
  int ask_list(Kind kind, int most, int fewest, int usually) {
    const ListKey& list = list_key_of(kind);
    const Profile now = profile();
    const Refs picked =
        several(std::string(list.key), std::string(list.label), playable(kind),
                listed_under(list, old_.picks), most, [&](Ref ref) {
                  if (std::ranges::count(old_.picks, ref) > 0) return std::string();
                  return now.find(ref) ? "You have it already." : why_not(rules_, build_, now, ref);
                });
    draft_.usual(fewest, usually);
    std::ranges::copy(picked, std::back_inserter(build_.picks));
    return static_cast<int>(picked.size());
  }

  void ask_callings() {
    draft_.group("Calling");
    const int allowed = rules_.constants.callings[build_.rank];
    const int callings = ask_list(Kind::calling, allowed, 1, allowed);
    const int left = std::max(allowed - callings, 0);
    if (left > 0 || !listed_under(list_key_of(Kind::archetype), old_.picks).empty())
      ask_list(Kind::archetype, left, left, left);
    if (callings > 0)
      build_.element =
          one("element", "The Calling's Element", playable(Kind::element), old_.element, "None yet", open);
    write(made_, "element", build_.element);
    ask_list(Kind::template_, 2, 0, 0);
  }

  void ask_narrow_picks(Refs& picks, Refs& old, const std::string& prefix) {
    for (const Held& held : profile().held) {
      const Feature& feature = rules_[held.feature];
      if (std::ranges::count(asked_, held.feature) > 0) continue;
      asked_.push_back(held.feature);
      for (const Allowance& allowance : feature.allowances) {
        if (allowance.count > 1 || allowance.among.empty() || allowance.among.size() > few) continue;
        const Profile now = profile();
        auto before = std::ranges::find_first_of(old, allowance.among);
        const auto fresh = std::ranges::find_if(allowance.among, [&](Ref ref) { return !now.find(ref); });
        if (before == old.end() && fresh == allowance.among.end()) continue;
        // One who edits a character that left the pick unspent is not made to spend it.
        const bool optional = before == old.end() && old_.lineage;
        const std::string key = fmt::format("{}{}-{}", prefix, feature.entry->id, fold(allowance.label));
        const Ref picked =
            one(key, fmt::format("{}: {}", feature.name(), allowance.label), allowance.among,
                optional              ? Ref()
                : before != old.end() ? *before
                                      : *fresh,
                optional ? "Not yet" : nullptr, [&](Ref ref) {
                  return now.find(ref) && std::ranges::count(old, ref) == 0 ? "You have it already." : "";
                });
        if (before != old.end()) old.erase(before);
        if (picked && std::ranges::count(picks, picked) == 0) picks.push_back(picked);
      }
    }
  }

  Refs candidates(Kind kind) const {
    Refs refs = playable(kind);
    if (kind != Kind::ability) return refs;
    for (const Kind other : {Kind::subtrait, Kind::subspell})
      std::ranges::copy(playable(other), std::back_inserter(refs));
    return refs;
  }

  void ask_slots(const ListKey& list, Refs& picks, const Refs& old, const std::string& prefix) {
    const Profile now = profile();
    Purse purse(rules_, build_, now);
    for (const Ref pick : picks) {
      if (list_key_of(rules_[pick].kind).costs_slots) purse.buy(pick);
    }
    const Refs before = listed_under(list, old);
    const Refs refs = candidates(list.kind);
    const auto closed = [&](Ref ref) -> std::string {
      if (std::ranges::count(before, ref) > 0) return {};
      if (now.find(ref) && !rules_[ref].twice) return "You have it already.";
      return Purse(purse).buy(ref) ? why_not(rules_, build_, now, ref) : "No ability slot is left.";
    };
    Purse spending = purse;
    const int most = static_cast<int>(std::ranges::count_if(refs, [&](Ref ref) {
      return (!now.find(ref) || std::ranges::count(before, ref) > 0) && spending.buy(ref);
    }));
    if (most == 0 && before.empty()) return;
    const int free = std::max(most - (purse.slots_left() - spending.slots_left()), 0);
    const Refs picked =
        several(prefix + std::string(list.key), std::string(list.label), refs, before, most, closed);
    // A random character takes what is free, spreads its slots, and spends the last of them on Traits.
    const bool rare = list.kind == Kind::phenotype || list.kind == Kind::ability ||
                      (list.kind != Kind::skill && list.kind != Kind::style && free == 0 && build_.rank < 3);
    const int extra = rare ? 0 : list.kind == Kind::skill ? 1 + build_.rank / 2 : 1;
    draft_.usual(list.kind == Kind::trait ? most : free,
                 list.kind == Kind::trait ? most : std::min(most, free + extra));
    for (const Ref pick : picked) {
      picks.push_back(pick);
      const bool was_twice = std::ranges::count(before, pick) > 1;
      if (!was_twice && (!rules_[pick].twice || now.find(pick))) continue;
      if (draft_.toggle(fmt::format("{}{}-twice", prefix, rules_[pick].entry->id),
                        fmt::format("Train {} twice", rules_[pick].name()), was_twice))
        picks.insert(picks.end(), std::max<std::size_t>(std::ranges::count(before, pick), 2) - 1, pick);
    }
  }

  void ask_abilities(Refs& picks, Refs& old, const std::string& prefix) {
    asked_.clear();
    for (const ListKey& list : list_keys) {
      if (!list.costs_slots) continue;
      ask_narrow_picks(picks, old, prefix);
      ask_slots(list, picks, old, prefix);
    }
  }

  void ask_choices() {
    Node table;
    for (const Held& held : profile().held) {
      const Pending& pending = rules_[held.feature].choice;
      if (pending.among.size() < 2 || build_.choices.contains(pending.key)) continue;
      const auto before = old_.choices.find(pending.key);
      const int most = pending.count[build_.rank];
      build_.choices[pending.key] =
          several("choices." + pending.key, rules_[held.feature].name(), pending.among,
                  before == old_.choices.end() ? held.chosen : before->second, most, open);
      draft_.usual(most, most);
    }
    for (const auto& [key, chosen] : old_.choices) {
      if (!old_.persona.empty()) build_.choices.emplace(key, chosen);
    }
    for (const auto& [key, chosen] : build_.choices) write(table, key, chosen);
    if (table.items.empty()) made_.erase("choices");
    if (!table.items.empty()) made_.set("choices", std::move(table));
  }

  void ask_details() {
    draft_.group("Details");
    ask_choices();
    const int methods = casting_methods_needed(rules_, build_);
    const bool has_methods = !listed_under(list_key_of(Kind::casting_method), old_.picks).empty();
    if (methods > 0 || has_methods) ask_list(Kind::casting_method, std::max(methods, 1), methods, methods);
    if (const int most = rules_.constants.immunities[build_.rank]; most > 0 || !old_.immunities.empty()) {
      Refs subjects = playable(Kind::element);
      std::ranges::copy_if(playable(Kind::status), std::back_inserter(subjects),
                           [&](Ref ref) { return rules_[ref].lasting.harmful; });
      build_.immunities = several("immunities", "Immunities", subjects, old_.immunities, most, open);
      draft_.usual(most, most);
    }
    write(made_, "immunities", build_.immunities);
    draft_.group("Body");
    build_.size = one("size", "Size", playable(Kind::size), old_.size, "As the lineage",
                      [&](Ref ref) { return too_early(ref); });
    draft_.keep();
    write(made_, "size", build_.size);
    ask_list(Kind::size_property, 3, 0, 0);
    ask_list(Kind::flaw, 5, 0, 0);
  }

  void ask_persona() {
    const Profile now = profile();
    const bool masked = std::ranges::any_of(now.held, [&](const Held& held) {
      const auto& use = rules_[held.feature].use;
      return use && std::ranges::count(use->effects, Verb::persona, &Effect::verb) > 0;
    });
    build_.persona.clear();
    made_.erase("persona");
    if (!masked) return;
    draft_.group("Persona");
    in_persona_ = true;
    ask_abilities(build_.persona, old_.persona, "persona.");
    in_persona_ = false;
    Node table;
    write_lists(table, build_.persona, true);
    if (!table.items.empty()) made_.set("persona", std::move(table));
  }

  void ask_arm(const std::string& key, const char* label, const Profile& now, int& hands, Arm& arm) {
    const auto usual = [&](Ref kind) {
      return Arm{kind, rules_.known.bashing, {}, std::max(rules_[kind].weapon->hands, 1)};
    };
    Refs kinds = playable(Kind::weapon);
    std::erase_if(kinds, [&](Ref kind) { return !rules_[kind].weapon || kind == rules_.known.unarmed; });
    const Arm old = arm;
    arm = {.kind = one(key, label, kinds, old.kind, "None", [&](Ref kind) {
             return (kind == old.kind ? old.hands : usual(kind).hands) > hands
                        ? "No hand is free for it."
                        : why_not(rules_, now, usual(kind));
           })};
    if (key != "weapon") draft_.keep();
    if (!arm.kind) return made_.erase(key);
    const Weapon& weapon = *rules_[arm.kind].weapon;
    arm = arm.kind == old.kind ? old : usual(arm.kind);
    Refs types = rules_.all(Kind::element);
    std::erase_if(types, [&](Ref element) { return !rules_[element].element.physical; });
    if (arm.kind != old.kind && weapon.damage) arm.damage = weapon.damage;
    if (!weapon.damage) arm.damage = one(key + ".damage", "Its damage", types, arm.damage, nullptr, open);
    const int fewest =
        now.flags.has(Flag::strong_grip) && !weapon.marks.has(Mark::ranged) ? 1 : usual(arm.kind).hands;
    const int most = weapon.two_handed_power > weapon.power ? std::min(hands, 2) : usual(arm.kind).hands;
    if (most > fewest) arm.hands = draft_.number(key + ".hands", "Hands", fewest, most, arm.hands);
    arm.material =
        one(key + ".material", "Its material", playable(Kind::material), arm.material, "Plain",
            [&](Ref material) { return why_not(rules_, now, {arm.kind, arm.damage, material, arm.hands}); });
    hands -= arm.hands;
    const Node* before = made_.find(key);
    Node table = before && before->type == Node::Type::table && arm.kind == old.kind ? *before : Node();
    write(table, "kind", arm.kind);
    write(table, "damage", arm.damage == weapon.damage ? Ref() : arm.damage);
    write(table, "material", arm.material);
    table.erase("hands");
    if (arm.hands != usual(arm.kind).hands) table.set("hands", Node::of(arm.hands));
    made_.set(key, std::move(table));
  }

  void ask_gear() {
    draft_.group("Gear");
    Outfit& outfit = build_.outfits.front();
    const Refs was_worn = std::exchange(outfit.worn, {});
    const Profile now = profile();
    int hands = now.numbers[Number::hands];
    ask_arm("weapon", "Weapon", now, hands, outfit.weapon);
    if (outfit.weapon.kind && (hands > 0 || outfit.off_hand.kind)) {
      ask_arm("off-hand", "Second weapon", now, hands, outfit.off_hand);
    } else {
      outfit.off_hand = {};
      made_.erase("off-hand");
    }
    // 0 is a suit of armor, 1 a shield, and 2 an extra such as spikes.
    const auto sort_of = [&](Ref ref) {
      return !rules_[ref].armor || rules_[ref].armor->dice == 0 ? 2 : rules_[ref].armor->shield ? 1 : 0;
    };
    const auto ask_worn = [&](int sort, const char* key, const char* label) {
      Refs refs = playable(Kind::armor);
      std::erase_if(refs, [&](Ref ref) { return sort_of(ref) != sort; });
      const auto old = std::ranges::find(was_worn, sort, sort_of);
      const Ref picked = one(key, label, refs, old == was_worn.end() ? Ref() : *old, "None",
                             [&](Ref) { return sort == 1 && hands < 1 ? "No hand is free for it." : ""; });
      if (picked) outfit.worn.push_back(picked);
      return picked;
    };
    ask_worn(0, "armor", "Armor");
    ask_worn(2, "armor.extra", "On the armor");
    draft_.keep();
    if (outfit.worn.size() == 1) write(made_, "armor", outfit.worn.front());
    if (outfit.worn.size() != 1) write(made_, "armor", outfit.worn);
    write(made_, "shield", ask_worn(1, "shield", "Shield"));
  }

  const Rules& rules_;
  Draft& draft_;
  Node made_;
  Build old_;
  Build build_;
  Refs unasked_;
  Refs asked_;  // Entries whose free picks have had their fields.
  bool in_persona_ = false;
};

}  // namespace

Node build_character(const Rules& rules, Draft& draft, const Node& start) {
  return Builder(rules, draft, start).build();
}

}  // namespace fray::domain
