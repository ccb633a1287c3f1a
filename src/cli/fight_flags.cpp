#include "cli/fight_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal.h"
#include "engine/limits.h"
#include "games/games.h"

namespace fray::cli {

void EncounterFlags::declare(Flags& flags) {
  flags.required("FILE", path, "An encounter");
  flags.texts("--set", changes, "KEY=VALUE: an option, a constant, or a fighter's NAME.KEY");
  flags.json(json);
}

EncounterFile EncounterFlags::open() const { return {all_games(), read_document(path), shelf_beside(path)}; }

Encounter EncounterFlags::load(const EncounterFile& file, const std::vector<std::string>& more) {
  constexpr std::size_t most_said = 5;
  std::vector<std::string> all = changes;
  all.insert(all.end(), more.begin(), more.end());
  Encounter encounter = file.with(all);
  for (const Fault& fault : encounter.faults) {
    if (fault.severity != Severity::illegal || said_.size() == most_said ||
        std::ranges::count(said_, fault) > 0)
      continue;
    said_.push_back(fault);
    fmt::print(stderr, "Played as you set it, though it is against the rules: {}\n", fault.problem);
  }
  return encounter;
}

void SampleFlags::declare(Flags& flags) {
  flags.number("--fights", fights, 1, limits::fights, "How many fights to play (default 100000)");
  flags.seed(seed);
  flags.number("--threads", threads, 1, 4096, "At most this many threads (default: one a core)");
}

lab::Run SampleFlags::run_of(const Encounter& encounter) {
  if (!seed) seed = static_cast<std::int64_t>(dice::fresh_seed());
  return {.tactic = encounter.tactic,
          .round_limit = encounter.round_limit,
          .fights = fights.value_or(100'000),
          .seed = static_cast<std::uint64_t>(*seed),
          .threads = static_cast<int>(threads.value_or(0))};
}

int status_after_sampling() {
  if (!Progress::interrupted()) return 0;
  fmt::print(stderr, "Stopped early: these are the results so far.\n");
  return 1;
}

}  // namespace fray::cli
