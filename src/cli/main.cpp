#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <limits>

#include "cli/command.h"
#include "engine/fault.h"

namespace fray::cli {

constexpr int many_words = CLI::detail::expected_max_vector_size;

void Flags::required(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->required();
}

void Flags::required(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  texts(name, values, help);
  app_.get_option(name)->required();
}

void Flags::text(const std::string& name, std::optional<std::string>& value, const std::string& help) {
  app_.add_option_function<std::string>(name, [&value](const std::string& typed) { value = typed; }, help);
}

void Flags::texts(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  // With extra arguments allowed, CLI11 would read "[a,b]" as two words. A positional instead expects many.
  CLI::Option* option = app_.add_option(name, values, help)->take_all();
  if (!name.starts_with('-')) option->expected(many_words, many_words);
  option->allow_extra_args(false);
}

void Flags::number(const std::string& name, std::optional<std::int64_t>& value, std::int64_t least,
                   std::int64_t most, const std::string& help) {
  // CLI11 would read 010 as octal.
  const auto read = [=, &value](const std::string& typed) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), number);
    if (error != std::errc{} || end != typed.data() + typed.size() || number < least || number > most) {
      throw InputError(fmt::format("{} cannot be \"{}\".", name, typed),
                       fmt::format("Give a whole number from {} to {}.", least, most));
    }
    value = number;
  };
  app_.add_option_function<std::string>(name, read, help)->type_name("N");
}

void Flags::toggle(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

void Flags::seed(std::optional<std::int64_t>& value) {
  number("--seed", value, 0, std::numeric_limits<std::int64_t>::max(), "The same seed gives the same dice");
}

void Flags::json(bool& value) { toggle("--json", value, "Print the result as JSON"); }

namespace {

int run(int argc, char** argv) {
  CLI::App app("Urban Animal and Domain: a table in the browser, exact odds and a simulator.", "fray");
  app.set_version_flag("--version", "fray " FRAY_VERSION);
  app.require_subcommand(0, 1);
  const auto commands = all_commands();
  for (const auto& command : commands) {
    const Help help = command->help();
    CLI::App* subcommand = app.add_subcommand(help.name, help.summary);
    subcommand->footer(fmt::format("Examples:\n  {}", fmt::join(help.examples, "\n  ")));
    Flags flags(*subcommand);
    command->declare(flags);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  const std::string chosen = app.get_subcommands().empty() ? "serve" : app.get_subcommands()[0]->get_name();
  for (const auto& command : commands) {
    if (command->help().name == chosen) return command->run();
  }
  return bad_input;
}

}  // namespace
}  // namespace fray::cli

int main(int argc, char** argv) {
  try {
    const int status = fray::cli::run(argc, argv);
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write");
    return status;
  } catch (const fray::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return fray::cli::bad_input;
  } catch (const std::exception& error) {
    fmt::print(stderr, "fray: {}\n", error.what());
    return 1;
  }
}
