#include <fmt/format.h>

#include <cmath>

#include "lab/work.h"

namespace fray::lab {
namespace {

// Newcombe's interval for the difference of two independent estimates, each with its own interval.
Interval difference(const Cell& first, const Cell& second) {
  const double change = *second.value - *first.value;
  return {change - std::hypot(*second.value - (*second.interval)[0], (*first.interval)[1] - *first.value),
          change + std::hypot((*second.interval)[1] - *second.value, *first.value - (*first.interval)[0])};
}

std::vector<Cell> compare(const std::string& measure, const Cell& first, const Cell& second, double scale) {
  const Interval bounds = difference(first, second);
  const double change = *second.value - *first.value;
  const char* verdict = bounds[0] > 0 ? "higher" : (bounds[1] < 0 ? "lower" : "no measurable difference");
  const std::string text =
      fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", scale * change, scale * bounds[0], scale * bounds[1]);
  return {{measure}, first, second, {text, change, bounds}, {verdict}};
}

}  // namespace

void study_comparison(Work& work) {
  const Job& job = work.job;
  if (job.sources.size() > 2 || (job.sources.size() == 1 && job.others.empty())) {
    throw InputError("A comparison is of two things.",
                     "Name two encounters, or one and what to change in it.");
  }
  const Encounter first = work.load(work.open(job.sources.front()));
  const Encounter second = work.load(work.open(job.sources.back()), job.others);
  work.expect_parts(2);
  const Simulation one = work.simulate(first, 0);
  const Simulation other = work.simulate(second, 1);

  Table table{"Comparison", {"Measure", "First", "Second", "Difference", "Verdict"}};
  const std::vector<std::string>& sides = first.scene->sides();
  const std::vector<std::string>& other_sides = second.scene->sides();
  for (std::size_t side = 0; side < std::min(sides.size(), other_sides.size()); ++side) {
    // A side is matched by its name, or else by its place in the file.
    const std::string& name = sides[side];
    const std::string& twin = other.win.contains(name) ? name : other_sides[side];
    table.rows.push_back(compare("Win for " + (twin == name ? name : fmt::format("{} / {}", name, twin)),
                                 chance_cell(one.win.at(name), one.interval.win.at(name)),
                                 chance_cell(other.win.at(twin), other.interval.win.at(twin)), 100));
  }
  table.rows.push_back(compare("Draw", chance_cell(one.draw, one.interval.draw),
                               chance_cell(other.draw, other.interval.draw), 100));
  table.rows.push_back(compare("Timeout", chance_cell(one.timeout, one.interval.timeout),
                               chance_cell(other.timeout, other.interval.timeout), 100));
  table.rows.push_back(compare("Rounds", number_cell(one.mean_rounds, one.interval.mean_rounds),
                               number_cell(other.mean_rounds, other.interval.mean_rounds), 1));

  Report& report = work.report;
  const std::string with = job.others.empty() ? "" : fmt::format(" with {}", fmt::join(job.others, ", "));
  report.title = fmt::format("{} against {}{}", job.sources.front().name, job.sources.back().name, with);
  std::string tactics = tactics_in(first);
  if (tactics != tactics_in(second)) tactics += ", then " + tactics_in(second);
  const std::vector<Cell>& headline = table.rows[0];
  report.notes = {
      fmt::format("{} in the second: {}, at {} points.", headline[0].text, headline[4].text,
                  headline[3].text),
      fmt::format("Sampled from {} and {} independent fights, with {} and seed {}. Intervals are at 95%, "
                  "so one verdict in twenty on two equal things is a false alarm.",
                  one.fights, other.fights, tactics, job.seed)};
  report.tables = {std::move(table)};
  report.results = {{one}, {other}};
}

}  // namespace fray::lab
