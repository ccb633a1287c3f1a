#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <string>

namespace fray::test {

// What a shell command prints, on either stream. In it, `fray` is the program under test: the test's
// CMakeLists.txt defines FRAY_PROGRAM.
inline std::string shell(const std::string& command, int status = 0) {
  FILE* pipe =
      popen(("fray() { '" FRAY_PROGRAM "' \"$@\"; }; { " + command + "; } 2>&1 </dev/null").c_str(), "r");
  std::string printed;
  std::array<char, 4096> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), pipe))
    printed.append(block.data(), size);
  const int ended = pclose(pipe);
  EXPECT_EQ(WEXITSTATUS(ended), status) << command << '\n' << printed;
  return printed;
}

}  // namespace fray::test
