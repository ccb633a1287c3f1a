#include "dice/odds.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/odds_dice.h"
#include "engine/fault.h"

namespace fray::cli {
namespace {

int terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

class OddsCommand : public Command {
 public:
  Help help() const override {
    return {"odds",
            "The exact odds of dice",
            {"fray odds 3d6", "fray odds 1d20 2d20kh1 2d20kl1", "fray odds '(1d20+5) >= (14)'",
             "fray odds 4d6kh3 3d6 --svg > odds.svg"}};
  }

  void declare(Flags& flags) override {
    flags.texts("EXPR", words_, "Dice to set side by side");
    flags.number("--explode-depth", method_.explode_depth, 0, dice::most_explode_depth,
                 "How often a die may explode (default: until under one chance in a million is left)");
    flags.number("--samples", method_.samples, 1, 10'000'000,
                 "Count this many rolls instead of the exact odds");
    flags.seed(method_.seed);
    flags.number("--rows", rows_, 10, 1'000'000, "Group the results into at most this many rows");
    flags.json(json_);
    flags.toggle("--csv", csv_, "Print a row for each result, for a spreadsheet");
    flags.toggle("--svg", svg_, "Print the chart as an SVG picture");
  }

  int run() override {
    if (int{json_} + int{csv_} + int{svg_} > 1) {
      throw InputError("Only one format can be printed.", "Choose one of --json, --csv and --svg.");
    }
    if (words_.empty()) throw InputError("There are no dice.", "Try: fray odds 3d6");
    if (method_.samples && method_.explode_depth) {
      throw InputError("Sampled dice explode with no cut.", "Leave out --explode-depth or --samples.");
    }
    const std::vector<DiceOdds> found = find_odds(words_, method_);
    if (json_) {
      print_all(found);
      return 0;
    }
    std::vector<Curve> curves;
    curves.reserve(found.size());
    for (const DiceOdds& odds : found) curves.push_back(to_curve(odds));
    draw(curves);
    return 0;
  }

 private:
  static void print_all(const std::vector<DiceOdds>& found) {
    for (const DiceOdds& odds : found) {
      if (found.size() > 1) fmt::print("{}", &odds == found.data() ? "[" : ", ");
      print_json(odds);
    }
    fmt::print("{}\n", found.size() > 1 ? "]" : "");
  }

  void draw(const std::vector<Curve>& curves) const {
    if (csv_) {
      for (const Curve& curve : curves) {
        if (!curve.note.empty()) fmt::print(stderr, "{}: {}\n", curve.label, curve.note);
      }
      fmt::print("{}", to_csv(curves));
      return;
    }
    // A d100 is still shown in full, but a chart that must be grouped is kept to one screen.
    std::vector<Row> rows = to_rows(curves, rows_.value_or(100));
    const bool grouped = std::ranges::any_of(rows, [](const Row& row) { return row.low != row.high; });
    if (grouped && !rows_ && !svg_) rows = to_rows(curves, 40);
    fmt::print("{}", svg_ ? to_svg(curves, rows) : to_chart(curves, rows, terminal_width()));
  }

  std::vector<std::string> words_;
  OddsMethod method_;
  std::optional<std::int64_t> rows_;
  bool json_ = false;
  bool csv_ = false;
  bool svg_ = false;
};

}  // namespace

std::unique_ptr<Command> odds_command() { return std::make_unique<OddsCommand>(); }

}  // namespace fray::cli
