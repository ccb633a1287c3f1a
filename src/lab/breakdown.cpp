#include "lab/breakdown.h"

namespace fray::lab {

Breakdown::Breakdown(const Scene& scene) {
  for (const Member& member : scene.members()) {
    own_fighters_.push_back(own_fighter(scene, static_cast<int>(members_.size())));
    members_.push_back({.name = member.name});
  }
}

void Breakdown::list_plans(const Scene& scene) {
  for (std::size_t member = 0; member < members_.size(); ++member) {
    const std::vector<Plan> repertoire = scene.repertoire(own_fighters_[member]);
    for (std::size_t plan = 1; plan < repertoire.size(); ++plan)
      members_[member].plans.emplace(repertoire[plan].name, 0);
  }
}

void Breakdown::begin(const Scene& scene) {
  scene_ = &scene;
  fallen_.assign(members_.size(), false);
  in_use_ = nullptr;
}

void Breakdown::hear(Event event) {
  if (event.kind == EventKind::round || event.kind == EventKind::turn) in_use_ = nullptr;
  if (event.fighter < 0) return;
  const int member = scene_->member_of(event.fighter);
  MemberTotals& totals = members_[member];
  const bool itself = own_fighters_[member] == event.fighter;
  if (event.kind == EventKind::action && !event.subject.empty()) {
    in_use_ = &totals.abilities[event.subject];
    ++in_use_->uses;
  } else if (event.kind == EventKind::damage) {
    if (itself) totals.damage_taken += event.amount;
    if (in_use_) in_use_->damage += event.amount;
  } else if (event.kind == EventKind::heal && in_use_) {
    in_use_->healing += event.amount;
  } else if (event.kind == EventKind::plan) {
    ++totals.plans[event.subject];
  } else if (event.kind == EventKind::cost) {
    totals.spent[event.subject] += event.amount;
  } else if (event.kind == EventKind::defeat && itself && !fallen_[member]) {
    fallen_[member] = true;
    ++totals.falls;
  } else if (event.kind == EventKind::escape && itself) {
    ++totals.escapes;
  }
}

void Breakdown::add(const Breakdown& other) {
  for (std::size_t member = 0; member < members_.size(); ++member) {
    MemberTotals& totals = members_[member];
    const MemberTotals& more = other.members_[member];
    totals.damage_taken += more.damage_taken;
    totals.falls += more.falls;
    totals.escapes += more.escapes;
    for (const auto& [resource, amount] : more.spent) totals.spent[resource] += amount;
    for (const auto& [plan, uses] : more.plans) totals.plans[plan] += uses;
    for (const auto& [name, ability] : more.abilities) {
      AbilityTotals& sum = totals.abilities[name];
      sum = {sum.uses + ability.uses, sum.damage + ability.damage, sum.healing + ability.healing};
    }
  }
}

}  // namespace fray::lab
