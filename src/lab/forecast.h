#pragma once

#include <boost/describe/class.hpp>
#include <map>
#include <string>

namespace fray::lab {

// How a fight ends. The chances total 1.
struct Forecast {
  std::map<std::string, double> win;  // By side.
  double draw = 0;
  double timeout = 0;
  double mean_rounds = 0;  // The last round counts in full, and a timeout as the round limit.
};
BOOST_DESCRIBE_STRUCT(Forecast, (), (win, draw, timeout, mean_rounds))

}  // namespace fray::lab
