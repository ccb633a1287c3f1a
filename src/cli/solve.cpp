#include "lab/solve.h"

#include <fmt/core.h>

#include "cli/fight_flags.h"
#include "cli/forecast_text.h"
#include "cli/terminal.h"
#include "engine/json.h"

namespace fray::cli {
namespace {

class Solve final : public Command {
 public:
  Help help() const override {
    return {"solve",
            "Work out the exact outcome of a small fight",
            {"fray solve duel.toml", "fray solve duel.toml --set preset=brisk"}};
  }

  void declare(Flags& flags) override { file_.declare(flags); }

  int run() override {
    const Encounter encounter = file_.load(file_.open());
    const lab::Solution solution = lab::solve(*encounter.scene, encounter.tactic, encounter.round_limit);
    if (file_.json) {
      print_json(as_json(solution));
    } else {
      print_forecast(solution, encounter.scene->sides(), nullptr);
      fmt::print("\nExact, over {} states, with the basic tactic.\n", solution.states);
    }
    return 0;
  }

 private:
  EncounterFlags file_;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<Solve>(); }

}  // namespace fray::cli
