#pragma once

#include "cli/command.h"
#include "engine/encounter.h"
#include "lab/simulate.h"

namespace fray::cli {

// FILE, --set and --json.
struct EncounterFlags {
  void declare(Flags& flags);
  EncounterFile open() const;
  // With `--set` and then `more`. Says on standard error where they break the rules.
  Encounter load(const EncounterFile& file, const std::vector<std::string>& more = {});

  std::string path;
  std::vector<std::string> changes;
  bool json = false;

 private:
  Faults said_;
};

// --fights, --seed and --threads.
struct SampleFlags {
  void declare(Flags& flags);
  // Settles on a seed if none was given, so that each run of one command shares it.
  lab::Run run_of(const Encounter& encounter);

  std::optional<std::int64_t> fights;
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> threads;
};

// 0 or, if Ctrl-C cut the work short, 1.
int status_after_sampling();

}  // namespace fray::cli
