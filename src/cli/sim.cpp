#include <fmt/core.h>

#include "cli/fight_flags.h"
#include "cli/forecast_text.h"
#include "cli/terminal.h"
#include "engine/json.h"

namespace fray::cli {
namespace {

class Sim final : public Command {
 public:
  Help help() const override {
    return {"sim",
            "Sample the outcome of a fight",
            {"fray sim duel.toml", "fray sim duel.toml --fights 1000000 --seed 7 --set Terra.dexterity=6"}};
  }

  void declare(Flags& flags) override {
    file_.declare(flags);
    sample_.declare(flags);
  }

  int run() override {
    const Encounter encounter = file_.load(file_.open());
    const lab::Simulation result = simulate(encounter);
    if (file_.json) {
      print_json(as_json(result));
    } else {
      print_forecast(result, encounter.scene->sides(), &result.interval);
      fmt::print("\nSampled from {} fights, with the {} tactic and seed {}.\n", result.fights,
                 id_of(encounter.tactic), result.seed);
      fmt::print("To watch the longest ({} rounds), give fray fight: --auto --seed {} --index {}\n",
                 result.longest.rounds, result.seed, result.longest.index);
    }
    return status_after_sampling();
  }

 private:
  lab::Simulation simulate(const Encounter& encounter) {
    lab::Run run = sample_.run_of(encounter);
    Progress progress(run.fights);
    run.progress = [&](std::int64_t done) { return progress.show(done); };
    return lab::simulate(*encounter.scene, run);
  }

  EncounterFlags file_;
  SampleFlags sample_;
};

}  // namespace

std::unique_ptr<Command> sim_command() { return std::make_unique<Sim>(); }

}  // namespace fray::cli
