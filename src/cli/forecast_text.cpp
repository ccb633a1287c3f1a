#include "cli/forecast_text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>

#include "cli/terminal.h"

namespace fray::cli {
namespace {

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter);
    columns += size > 0 ? utf8proc_charwidth(letter) : 1;
    text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  }
  return columns;
}

}  // namespace

void print_table(const std::vector<Row>& rows, std::size_t labels) {
  std::vector<int> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], columns_of(row[at]));
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t at = 0; at < row.size(); ++at) {
      const std::string padding(widths[at] - columns_of(row[at]), ' ');
      line += (at < labels ? row[at] + padding : padding + row[at]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", &row == rows.data() ? paint(Style::bold, line) : line);
  }
}

void print_forecast(const lab::Forecast& forecast, const std::vector<std::string>& sides,
                    const lab::Intervals* intervals) {
  constexpr int cells = 20;
  const int digits = intervals ? 2 : 4;
  std::vector<Row> rows{{"Outcome", "", "Chance", intervals ? "95% interval" : ""}};
  const auto add = [&](const std::string& label, double chance, const lab::Interval& interval) {
    rows.push_back({label, fmt::format("{:█<{}}", "", std::lround(chance * cells)),
                    fmt::format("{:.{}f}%", 100 * chance, digits),
                    intervals ? fmt::format("{:.2f} to {:.2f}", 100 * interval[0], 100 * interval[1]) : ""});
  };
  const lab::Intervals bounds = intervals ? *intervals : lab::Intervals();
  for (const std::string& side : sides) {
    add("Win for " + side, forecast.win.at(side), intervals ? bounds.win.at(side) : lab::Interval());
  }
  add("Draw", forecast.draw, bounds.draw);
  add("Timeout", forecast.timeout, bounds.timeout);
  rows.push_back(
      {"Mean rounds", "", fmt::format("{:.{}f} ", forecast.mean_rounds, digits),
       intervals ? fmt::format("{:.2f} to {:.2f}", bounds.mean_rounds[0], bounds.mean_rounds[1]) : ""});
  print_table(rows, 2);
}

}  // namespace fray::cli
