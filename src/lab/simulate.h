#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "engine/scene.h"
#include "lab/forecast.h"

namespace fray::lab {

// Low and high, at 95%.
using Interval = std::array<double, 2>;

// Wilson's, which holds near 0 and 1 too.
Interval interval_of(std::int64_t hits, std::int64_t tries);

struct Intervals {
  std::map<std::string, Interval> win;
  Interval draw{};
  Interval timeout{};
  Interval mean_rounds{};
};
BOOST_DESCRIBE_STRUCT(Intervals, (), (win, draw, timeout, mean_rounds))

// One fight of a run, which `play_out` plays again from the seed and this index.
struct Sample {
  std::int64_t index = 0;
  int rounds = 0;
};
BOOST_DESCRIBE_STRUCT(Sample, (), (index, rounds))

struct Simulation : Forecast {
  std::int64_t fights = 0;
  std::uint64_t seed = 0;
  std::int64_t attacks = 0;
  Intervals interval;
  Sample shortest;
  Sample longest;
};
BOOST_DESCRIBE_STRUCT(Simulation, (Forecast), (fights, seed, attacks, interval, shortest, longest))

struct Run {
  Tactic tactic = Tactic::basic;
  int round_limit = 100;
  std::int64_t fights = 10'000;
  std::uint64_t seed = 0;
  int threads = 0;  // 0 for one a core.
  // Called often, by one thread at a time, with the fights done. False stops the run with its results so far.
  std::function<bool(std::int64_t)> progress;
};

// Plays the scene on from where it stands. A whole run gives the same result on any number of threads.
Simulation simulate(const Scene& start, const Run& run);

}  // namespace fray::lab
