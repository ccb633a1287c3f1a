#pragma once

#include "lab/job.h"

namespace fray::lab {

// A job under way: what each study needs to run its fights and fill in its report.
class Work {
 public:
  Work(Games all, const Job& asked, Watcher watcher) : games(all), job(asked), watcher_(std::move(watcher)) {}

  EncounterFile open(const Source& source) const { return {games, source.document, source.shelf()}; }
  // With the job's changes and then `more`. Warns where they break the rules.
  Encounter load(const EncounterFile& file, const std::vector<std::string>& more = {});

  // Progress is counted in parts of equal size.
  void expect_parts(double parts) { parts_ = parts; }
  // Both say whether to go on.
  bool finish_part();
  bool report_share(double share_of_part);

  // One part. Runs with different `stream`s are independent.
  Simulation simulate(const Encounter& encounter, const Playbook& playbook, std::uint64_t stream = 0);
  Simulation simulate(const Encounter& encounter, std::uint64_t stream = 0);
  std::uint64_t seed(std::uint64_t stream) const { return job.seed + (stream << 44); }

  const Games games;
  const Job& job;
  Report report;

 private:
  Watcher watcher_;
  double parts_ = 1;
  double parts_done_ = 0;
};

// "the basic tactic", "priority lists" or the like.
std::string tactics_in(const Encounter& encounter);

void study_fight(Work& work);
void study_sweep(Work& work);
void study_comparison(Work& work);
void study_day(Work& work);
void study_tournament(Work& work);
void study_builds(Work& work);

}  // namespace fray::lab
