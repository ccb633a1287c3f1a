#pragma once

#include <vector>

#include "engine/playbook.h"

namespace fray::lab {

using Priorities = std::vector<Priority>;

// Tries out priority lists for some alike members, while everyone else keeps to a playbook.
class Rehearsal {
 public:
  Rehearsal(const Scene& scene, Playbook playbook, std::vector<int> members, int round_limit);

  // Which plans of the repertoire come within reach in fights under this list.
  std::vector<bool> within_reach(const Priorities& list, const std::vector<Plan>& repertoire) const;
  // The best of the rivals, if it beats the holder beyond doubt. `thought` is in attacks.
  std::optional<Priorities> challenge(const Priorities& holder, std::vector<Priorities> rivals,
                                      std::int64_t thought);

 private:
  Playbook playbook_with(const Priorities& list) const;
  double score(const Scene& ended) const;
  // One row for each list, one score for each fight. All lists meet the same dice, which are then used up.
  std::vector<std::vector<double>> play(const std::vector<Priorities>& lists, std::int64_t fights);
  void take_measure();

  const Scene& scene_;
  Playbook playbook_;
  std::vector<int> members_;
  int round_limit_;
  int side_;
  std::uint64_t next_fight_ = 0;
  std::int64_t cost_of_a_fight_ = 1;  // In attacks, as last measured.
};

}  // namespace fray::lab
