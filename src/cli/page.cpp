#include "cli/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

#include "engine/shelf.h"

namespace fray {
Files web_files();
}

namespace fray::cli {
namespace {

constexpr std::string_view opening = R"(<script type="application/json" id="data">)";
constexpr std::size_t largest_page = 64 << 20;

}  // namespace

void write_page(std::string_view page, const nlohmann::json& data, const std::string& path) {
  // A name such as "</script>" must not end the element.
  const std::string json = boost::replace_all_copy(
      data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "<", "\\u003c");
  std::string html(std::ranges::find(web_files(), page, &File::path)->text);
  boost::replace_first(html, fmt::format("{}__DATA__", opening), fmt::format("{}{}", opening, json));
  if (std::ofstream file(path, std::ios::binary); file << html << std::flush) return;
  throw InputError(fmt::format("Cannot write {}: {}.", path, std::generic_category().message(errno)),
                   "Check the path.");
}

nlohmann::json read_page_data(const std::string& path) {
  const std::string html = read_text(path, largest_page);
  std::string_view json = html;
  json.remove_prefix(std::min(json.find(opening), json.size()));
  json.remove_prefix(std::min(opening.size(), json.size()));
  auto data = nlohmann::json::parse(json.substr(0, json.find('<')), nullptr, false);
  if (data.is_object()) return data;
  throw InputError(Faults{{path, 0, "This is not a page that Fray wrote.", "Name a file that --html made."}});
}

}  // namespace fray::cli
