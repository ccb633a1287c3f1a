#include "lab/smart.h"

#include <algorithm>

#include "engine/autopilot.h"
#include "lab/rehearsal.h"

namespace fray::lab {
namespace {

constexpr int most_improvements = 4;
// Past this many kinds of fighter the thought is spread too thin to find anything, and the rest play `basic`.
constexpr std::size_t most_groups = 24;

Priorities with_first(Priority first, Priorities list) {
  list.insert(list.begin(), std::move(first));
  return list;
}

void add_ways_to_use(const Plan& plan, const Priorities& list, bool several_enemies,
                     std::vector<Priorities>& rivals) {
  if (plan.aim == Aim::ally) {
    rivals.push_back(with_first({plan, Whom::self}, list));
    rivals.push_back(with_first({plan, Whom::most_hurt, When::target_hurt}, list));
    return;
  }
  rivals.push_back(with_first({plan}, list));
  if (plan.aim == Aim::none) rivals.push_back(with_first({plan, Whom::first, When::hurt}, list));
  if (!list.empty()) rivals.emplace_back(list).push_back({plan});
  if (plan.aim == Aim::enemy && several_enemies) rivals.push_back(with_first({plan, Whom::last}, list));
}

void add_variations(const Priorities& list, bool several_enemies, std::vector<Priorities>& rivals) {
  for (std::size_t at = 0; at < list.size(); ++at) {
    for (const When when : {When::always, When::hurt, When::unhurt, When::target_hurt}) {
      const bool idle =
          when == list[at].when || (when == When::target_hurt && list[at].plan.aim == Aim::none);
      if (!idle) rivals.emplace_back(list)[at].when = when;
    }
    if (list[at].plan.aim != Aim::enemy || !several_enemies) continue;
    for (const Whom whom : {Whom::first, Whom::last, Whom::most_hurt}) {
      if (whom != list[at].whom) rivals.emplace_back(list)[at].whom = whom;
    }
  }
}

// Lists that differ from this one by a line, or by two where the first opens the way for the second, as a
// stance does for its moves.
std::vector<Priorities> rivals_of(const Priorities& list, const std::vector<Plan>& repertoire,
                                  const Rehearsal& rehearsal, bool several_enemies) {
  std::vector<Priorities> rivals;
  add_variations(list, several_enemies, rivals);
  const std::vector<bool> reached = rehearsal.within_reach(list, repertoire);
  for (std::size_t plan = 0; plan < repertoire.size(); ++plan) {
    if (!reached[plan]) continue;
    add_ways_to_use(repertoire[plan], list, several_enemies, rivals);
    if (repertoire[plan].aim == Aim::enemy) continue;
    const Priorities opening = with_first({repertoire[plan], Whom::self}, list);
    const std::vector<bool> opened = rehearsal.within_reach(opening, repertoire);
    for (std::size_t next = 0; next < repertoire.size(); ++next) {
      if (opened[next] && !reached[next] && repertoire[next].aim == Aim::enemy) {
        rivals.push_back(with_first({repertoire[next]}, opening));
      }
    }
  }
  return rivals;
}

Priorities learn(const Scene& scene, const Playbook& playbook, const std::vector<int>& members,
                 int round_limit, std::int64_t thought) {
  const std::vector<Plan> repertoire = scene.repertoire(playbook.members[members[0]].fighter);
  const auto allies = std::ranges::count(scene.members(), scene.members()[members[0]].side, &Member::side);
  const bool several_enemies = std::ssize(scene.members()) - allies > 1;
  Rehearsal rehearsal(scene, playbook, members, round_limit);
  Priorities list;
  // The first search is the widest, and most lists stop growing soon.
  for (int improvement = 0; improvement < most_improvements; ++improvement) {
    auto better = rehearsal.challenge(list, rivals_of(list, repertoire, rehearsal, several_enemies),
                                      thought / (improvement == 0 ? 2 : most_improvements));
    if (!better) break;
    list = *std::move(better);
  }
  for (Priority& priority : list) {
    if (priority.plan.aim == Aim::none) priority.whom = Whom::first;
  }
  return list;
}

// Members of one side who differ only in name and place share a list.
struct Group {
  int side;
  Node build;
  std::vector<int> members;
};

std::vector<Group> groups_in(const Scene& scene) {
  std::vector<Group> groups;
  for (int member = 0; member < scene.members().size(); ++member) {
    const int side = scene.members()[member].side;
    Node build = *scene.members()[member].document;
    for (const char* key : {"name", "side", "at"}) build.erase(key);
    const auto alike = std::ranges::find_if(
        groups, [&](const Group& each) { return each.side == side && each.build == build; });
    (alike == groups.end() ? groups.emplace_back(Group{side, std::move(build)}) : *alike)
        .members.push_back(member);
  }
  return groups;
}

const Group* twin_of(const Group& group, const std::vector<Group>& groups) {
  const auto twin = std::ranges::find_if(groups, [&](const Group& each) {
    return each.side != group.side && each.build == group.build &&
           each.members.size() == group.members.size();
  });
  return twin == groups.end() ? nullptr : &*twin;
}

}  // namespace

Playbook playbook_for(const Scene& scene, Tactic fallback, int round_limit, std::int64_t thought) {
  Reading reading;
  Playbook playbook = read_playbook(scene, fallback, reading);
  refuse_faults(reading.finish());
  if (!playbook.has(Tactic::smart) || scene.over()) return playbook;

  std::vector<Group> groups = groups_in(scene);
  // In a mirror match both sides get the same lists, or luck in the search would favour one.
  const bool mirror = scene.round() == 0 && scene.sides().size() == 2 &&
                      std::ranges::all_of(groups, [&](const Group& group) { return twin_of(group, groups); });
  std::vector<const Group*> learners;
  for (const Group& group : groups) {
    const bool smart = playbook.members[group.members[0]].tactic == Tactic::smart;
    if (smart && !(mirror && group.side == 1) && learners.size() < most_groups) learners.push_back(&group);
  }

  // Each side learns beside its own lists so far, but never sees another side's.
  Playbook unlearned = playbook;
  for (Orders& orders : unlearned.members) orders.tactic = Tactic::basic;
  std::vector<Playbook> known_to(scene.sides().size(), unlearned);
  for (const Group* group : learners) {
    Playbook& known = known_to[group->side];
    const Priorities list = learn(scene, known, group->members, round_limit, thought / std::ssize(learners));
    for (const int member : group->members)
      known.members[member].priorities = playbook.members[member].priorities = list;
    if (!mirror) continue;
    for (const int member : twin_of(*group, groups)->members) playbook.members[member].priorities = list;
  }
  return playbook;
}

Picks suggestion(const Scene& scene, int fighter) {
  constexpr int rounds_ahead = 30;
  constexpr std::int64_t quick_thought = 200'000;
  Reading unchecked;
  Playbook playbook = read_playbook(scene, Tactic::basic, unchecked);
  for (Orders& orders : playbook.members) orders.tactic = Tactic::basic;
  const int member = scene.member_of(fighter);
  if (scene.over() || playbook.members[member].fighter != fighter) return {};
  Priorities list = unchecked.finish().empty() ? playbook.members[member].priorities : Priorities();
  for (Orders& orders : playbook.members) orders.priorities.clear();
  if (list.empty()) list = learn(scene, playbook, {member}, scene.round() + rounds_ahead, quick_thought);
  for (const Priority& priority : list) {
    if (const auto target = target_of(priority, scene, fighter))
      return scene.picks_of(fighter, priority.plan, *target);
  }
  return {};
}

}  // namespace fray::lab
