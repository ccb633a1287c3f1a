#pragma once

#include <string>
#include <vector>

#include "lab/simulate.h"

namespace fray::cli {

// A row for each side's win, the draw, the timeout and the length. With no intervals, the figures are exact.
void print_forecast(const lab::Forecast& forecast, const std::vector<std::string>& sides,
                    const lab::Intervals* intervals);

using Row = std::vector<std::string>;

// Rows in columns, the first row being the headings. The first `labels` columns are set to the left.
void print_table(const std::vector<Row>& rows, std::size_t labels = 1);

}  // namespace fray::cli
