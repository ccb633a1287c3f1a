#include <gtest/gtest.h>

#include <fstream>

#include "support/folder.h"
#include "support/program.h"

namespace fray::test {
namespace {

// A block with a title is written as that file, and each line of a shell block is run beside those files.
int run_examples(const std::string& page, const Folder& folder) {
  std::ifstream lines(page);
  int commands = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) continue;
    const std::string fence = line;
    std::string block;
    while (std::getline(lines, line) && line != "```") {
      block += line + "\n";
      if (fence != "```sh") continue;
      shell("cd '" + folder.path.string() + "' && " + line);
      ++commands;
    }
    const auto quote = fence.find('"');
    if (quote != std::string::npos) folder.write(fence.substr(quote + 1, fence.size() - quote - 2), block);
  }
  return commands;
}

TEST(Docs, TheirExamplesRun) {
  const Folder folder;
  for (const char* page : {"docs/files.md", "docs/designers.md"})
    EXPECT_GT(run_examples(page, folder), 0) << page;
}

}  // namespace
}  // namespace fray::test
