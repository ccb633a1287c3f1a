#include "cli/command.h"

namespace fray::cli {

std::unique_ptr<Command> roll_command();
std::unique_ptr<Command> odds_command();

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(roll_command());
  commands.push_back(odds_command());
  return commands;
}

}  // namespace fray::cli
