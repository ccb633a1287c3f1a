#include "lab/simulate.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>
#include <mutex>
#include <tuple>

#include "engine/tactics.h"

namespace fray::lab {
namespace {

constexpr double z_95 = 1.959963984540054;

// Whole numbers only, so that the order of adding cannot show in the result.
struct Tally {
  explicit Tally(std::size_t sides) : wins(sides) {}

  void count(const Scene& scene, std::int64_t index, int round_limit) {
    const int length = std::min(scene.round(), round_limit);
    ++fights;
    rounds += length;
    rounds_squared += std::int64_t{length} * length;
    note({index, length}, {index, length});
    if (!scene.over()) {
      ++timeouts;
    } else if (const int side = scene.winner(); side != nobody) {
      ++wins[side];
    } else {
      ++draws;
    }
  }

  void add(const Tally& other) {
    for (std::size_t side = 0; side < wins.size(); ++side) wins[side] += other.wins[side];
    fights += other.fights;
    draws += other.draws;
    timeouts += other.timeouts;
    attacks += other.attacks;
    rounds += other.rounds;
    rounds_squared += other.rounds_squared;
    note(other.shortest, other.longest);
  }

  // The earliest fight wins a tie.
  void note(Sample low, Sample high) {
    if (std::tie(low.rounds, low.index) < std::tie(shortest.rounds, shortest.index)) shortest = low;
    if (std::tie(high.rounds, longest.index) > std::tie(longest.rounds, high.index)) longest = high;
  }

  std::vector<std::int64_t> wins;
  std::int64_t fights = 0;
  std::int64_t draws = 0;
  std::int64_t timeouts = 0;
  std::int64_t attacks = 0;
  std::int64_t rounds = 0;
  std::int64_t rounds_squared = 0;
  Sample shortest{0, std::numeric_limits<int>::max()};
  Sample longest{0, -1};
};

// Hands out fights in batches, and keeps what comes back.
class Runner {
 public:
  Runner(const Scene& start, const Run& run) : start_(start), run_(run), total_(start.sides().size()) {}

  void work() {
    using namespace std::chrono_literals;
    const std::unique_ptr<Scene> scene = start_.copy();
    // Batches grow until one takes a few milliseconds, so that slow fights still report and stop promptly.
    for (std::int64_t size = 1; !stopped_;) {
      const std::int64_t first = next_.fetch_add(size);
      if (first >= run_.fights) return;
      const auto began = std::chrono::steady_clock::now();
      hand_in(play(*scene, first, std::min(first + size, run_.fights)));
      if (std::chrono::steady_clock::now() - began < 2ms) size *= 2;
    }
  }

  const Tally& total() const { return total_; }

 private:
  Tally play(Scene& scene, std::int64_t first, std::int64_t end) const {
    Tally tally(start_.sides().size());
    for (std::int64_t index = first; index < end; ++index) {
      scene.restore(start_);
      tally.attacks += play_out(scene, run_.tactic, run_.round_limit, run_.seed, index);
      tally.count(scene, index, run_.round_limit);
    }
    return tally;
  }

  void hand_in(const Tally& batch) {
    const std::scoped_lock lock(mutex_);
    total_.add(batch);
    if (run_.progress && !run_.progress(total_.fights)) stopped_ = true;
  }

  const Scene& start_;
  const Run& run_;
  std::atomic<std::int64_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  Tally total_;
};

Simulation summarise(const Tally& tally, const std::vector<std::string>& sides, const Run& run) {
  const auto mean = [&](std::int64_t sum) {
    return static_cast<double>(sum) / static_cast<double>(tally.fights);
  };
  Simulation result{.fights = tally.fights,
                    .seed = run.seed,
                    .attacks = tally.attacks,
                    .shortest = tally.shortest,
                    .longest = tally.longest};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    result.win[sides[side]] = mean(tally.wins[side]);
    result.interval.win[sides[side]] = interval_of(tally.wins[side], tally.fights);
  }
  result.draw = mean(tally.draws);
  result.interval.draw = interval_of(tally.draws, tally.fights);
  result.timeout = mean(tally.timeouts);
  result.interval.timeout = interval_of(tally.timeouts, tally.fights);
  result.mean_rounds = mean(tally.rounds);
  const double variance = std::max(0.0, mean(tally.rounds_squared) - result.mean_rounds * result.mean_rounds);
  const double margin =
      tally.fights > 1 ? z_95 * std::sqrt(variance / static_cast<double>(tally.fights - 1)) : run.round_limit;
  result.interval.mean_rounds = {std::max(0.0, result.mean_rounds - margin),
                                 std::min<double>(run.round_limit, result.mean_rounds + margin)};
  return result;
}

}  // namespace

Interval interval_of(std::int64_t hits, std::int64_t tries) {
  const auto count = static_cast<double>(tries);
  const double share = static_cast<double>(hits) / count;
  const double padding = z_95 * z_95 / count;
  const double centre = (share + padding / 2) / (1 + padding);
  const double margin = std::sqrt(padding * (share * (1 - share) + padding / 4)) / (1 + padding);
  return {hits == 0 ? 0.0 : centre - margin, hits == tries ? 1.0 : centre + margin};
}

Simulation simulate(const Scene& start, const Run& run) {
  const int cores = tbb::info::default_concurrency();
  const int threads = run.threads == 0 ? cores : std::min(run.threads, cores);
  Runner runner(start, run);
  tbb::task_arena(threads).execute([&] { tbb::parallel_for(0, threads, [&](int) { runner.work(); }); });
  return summarise(runner.total(), start.sides(), run);
}

}  // namespace fray::lab
