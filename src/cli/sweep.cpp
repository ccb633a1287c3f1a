#include "lab/sweep.h"

#include <fmt/core.h>

#include "cli/fight_flags.h"
#include "cli/forecast_text.h"
#include "cli/terminal.h"
#include "engine/json.h"

namespace fray::cli {
namespace {

class Sweep final : public Command {
 public:
  Help help() const override {
    return {"sweep",
            "Sample a fight over a grid of values",
            {"fray sweep duel.toml --vary Terra.dexterity=1..9 --vary reflex=off,on"}};
  }

  void declare(Flags& flags) override {
    file_.declare(flags);
    flags.required("--vary", varied_, "KEY=1..9 or KEY=a,b");
    sample_.declare(flags);
  }

  int run() override {
    for (const std::string& typed : varied_) axes_.push_back(lab::parse_axis(typed));
    cells_ = lab::cells_of(axes_);
    simulate_cells();
    if (file_.json) {
      print_json(to_json());
    } else {
      print_text();
    }
    return status_after_sampling();
  }

 private:
  void simulate_cells() {
    const EncounterFile file = file_.open();
    // A bad value is refused before any long run.
    for (const lab::Axis& axis : axes_) {
      for (const std::string& value : axis.values) file_.load(file, {axis.key + "=" + value});
    }
    std::optional<Progress> progress;
    for (const auto& cell : cells_) {
      std::vector<std::string> changes;
      for (std::size_t at = 0; at < axes_.size(); ++at) changes.push_back(axes_[at].key + "=" + cell[at]);
      const Encounter encounter = file_.load(file, changes);
      lab::Run run = sample_.run_of(encounter);
      if (!progress) progress.emplace(run.fights * std::ssize(cells_));
      run.progress = [&](std::int64_t done) {
        return progress->show(run.fights * std::ssize(results_) + done);
      };
      results_.push_back(lab::simulate(*encounter.scene, run));
      for (const std::string& side : encounter.scene->sides()) {
        if (std::ranges::count(sides_, side) == 0) sides_.push_back(side);
      }
      if (Progress::interrupted()) break;
    }
  }

  Json to_json() const {
    Json all = as_json(results_);
    for (std::size_t cell = 0; cell < results_.size(); ++cell) {
      for (std::size_t at = 0; at < axes_.size(); ++at) {
        all[cell]["values"][axes_[at].key] = node_to_json(parse_value(cells_[cell][at], ""));
      }
    }
    return all;
  }

  void print_text() const {
    std::vector<Row> rows(1);
    for (const lab::Axis& axis : axes_) rows[0].push_back(axis.key);
    rows[0].insert(rows[0].end(), sides_.begin(), sides_.end());
    rows[0].insert(rows[0].end(), {"Draw", "Timeout", "Rounds"});
    for (std::size_t cell = 0; cell < results_.size(); ++cell) {
      const lab::Simulation& result = results_[cell];
      Row& row = rows.emplace_back(cells_[cell]);
      for (const std::string& side : sides_) {
        row.push_back(
            result.win.contains(side) ? with_margin(result.win.at(side), result.interval.win.at(side)) : "");
      }
      row.push_back(with_margin(result.draw, result.interval.draw));
      row.push_back(with_margin(result.timeout, result.interval.timeout));
      row.push_back(fmt::format("{:.2f}", result.mean_rounds));
    }
    print_table(rows, axes_.size());
    fmt::print("\nSampled from {} fights a row, with seed {}. Margins are at 95%.\n", results_[0].fights,
               results_[0].seed);
  }

  static std::string with_margin(double chance, const lab::Interval& interval) {
    return fmt::format("{:.1f}% ±{:.1f}", 100 * chance, 50 * (interval[1] - interval[0]));
  }

  EncounterFlags file_;
  SampleFlags sample_;
  std::vector<std::string> varied_;
  std::vector<lab::Axis> axes_;
  std::vector<std::vector<std::string>> cells_;
  std::vector<lab::Simulation> results_;
  std::vector<std::string> sides_;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<Sweep>(); }

}  // namespace fray::cli
