#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "dice/generator.h"

namespace fray::test {

// An empty folder that goes away with the test.
struct Folder {
  Folder() { std::filesystem::create_directory(path); }
  Folder(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path); }

  // Gives the file's whole path.
  std::string write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << text;
    return (path / name).string();
  }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("fray-" + std::to_string(dice::fresh_seed()));
};

}  // namespace fray::test
