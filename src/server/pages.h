#pragma once

#include "engine/files.h"
#include "server/http.h"

namespace fray::server {

// The browser client's files.
class Pages {
 public:
  explicit Pages(Files files) : files_(files) {}

  // Throws Refused if there is none at that path.
  Response get(std::string_view path, const Request& request);

 private:
  struct Prepared {
    std::string tag;
    std::string gzipped;
  };

  Files files_;
  std::map<std::string_view, Prepared> prepared_;
};

// From 1, the quickest, to 9, the smallest.
std::string gzip(std::string_view bytes, int level);

}  // namespace fray::server
