#include "lab/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>

#include "engine/fault.h"
#include "engine/limits.h"
#include "engine/words.h"

namespace fray::lab {
namespace {

[[noreturn]] void refuse_size() {
  throw InputError(fmt::format("A sweep has at most {} cells.", limits::sweep_cells), "Vary fewer values.");
}

void add_values(const std::string& typed, std::vector<std::string>& values) {
  const auto dots = typed.find("..");
  if (dots == std::string::npos) return values.push_back(typed);
  const auto first = to_number(boost::trim_copy(typed.substr(0, dots)));
  const auto last = to_number(boost::trim_copy(typed.substr(dots + 2)));
  if (!first || !last) {
    throw InputError(fmt::format("{} is not a range.", in_quotes(typed)),
                     "Write two whole numbers, as in 1..9.");
  }
  const std::int64_t span = std::int64_t{*last} - *first;
  if (std::abs(span) + values.size() >= limits::sweep_cells) refuse_size();
  for (int step = 0; step <= std::abs(span); ++step)
    values.push_back(std::to_string(*first + (span < 0 ? -step : step)));
}

}  // namespace

Axis parse_axis(std::string_view typed) {
  const auto equals = std::min(typed.find('='), typed.size());
  Axis axis{std::string(typed.substr(0, equals))};
  std::vector<std::string> parts;
  boost::split(parts, typed.substr(std::min(equals + 1, typed.size())),
               [](char letter) { return letter == ','; });
  for (const std::string& part : parts) add_values(boost::trim_copy(part), axis.values);
  if (std::ranges::count(axis.values, "") > 0) {
    throw InputError(fmt::format("{} lacks a value.", in_quotes(typed)), "Write KEY=1..9 or KEY=a,b.");
  }
  return axis;
}

std::vector<std::vector<std::string>> cells_of(std::span<const Axis> axes) {
  std::vector<std::vector<std::string>> cells{{}};
  for (const Axis& axis : axes) {
    if (std::ranges::count(axes, fold(axis.key), [](const Axis& each) { return fold(each.key); }) > 1) {
      throw InputError(fmt::format("{} is varied twice.", in_quotes(axis.key)),
                       "List its values in one --vary.");
    }
    if (cells.size() * axis.values.size() > limits::sweep_cells) refuse_size();
    std::vector<std::vector<std::string>> longer;
    for (const auto& cell : cells) {
      for (const std::string& value : axis.values) longer.emplace_back(cell).push_back(value);
    }
    cells = std::move(longer);
  }
  return cells;
}

std::vector<std::string> changes_for(std::span<const Axis> axes, const std::vector<std::string>& cell) {
  std::vector<std::string> changes;
  changes.reserve(axes.size());
  for (std::size_t at = 0; at < axes.size(); ++at) changes.push_back(axes[at].key + "=" + cell[at]);
  return changes;
}

}  // namespace fray::lab
