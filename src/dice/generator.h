#pragma once

#include <cstdint>
#include <pcg_random.hpp>

namespace fray::dice {

// Seeded dice that give the same faces on every platform.
class Generator {
 public:
  // Each `stream` of a seed is a sequence of its own, so fight N is the same on any thread.
  explicit Generator(std::uint64_t seed, std::uint64_t stream = 0) : bits_(mix(mix(seed) + stream)) {}

  // 1 to `sides`, each equally likely (Lemire's method: pcg's own bounded call divides twice).
  int face(int sides) {
    const auto range = static_cast<std::uint32_t>(sides);
    std::uint64_t product = std::uint64_t{bits_()} * range;
    if (static_cast<std::uint32_t>(product) < range) [[unlikely]] {
      while (static_cast<std::uint32_t>(product) < -range % range) product = std::uint64_t{bits_()} * range;
    }
    return static_cast<int>(product >> 32) + 1;
  }

 private:
  // SplitMix64's finaliser, so that neighbouring seeds start far apart.
  static std::uint64_t mix(std::uint64_t word) {
    word += 0x9e3779b97f4a7c15;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
  }

  pcg32_oneseq bits_;
};

// A seed from the system, short enough to retype and to survive a JSON reader's doubles.
std::uint64_t fresh_seed();

}  // namespace fray::dice
